// Records which sources `dist/engine/` was built from.

import { writeFileSync } from "node:fs";

import { engineSources, STAMP } from "./test/support/stamp.js";

writeFileSync(STAMP, engineSources());
