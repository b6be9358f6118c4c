import assert from "node:assert/strict";

import { comesToMatch, eventually } from "./support/eventually.js";
import { VsCode } from "./support/vscode.js";

const vscode = new VsCode();
const WALL = `step win
city town 14x10 spawn 2,2 {
  trainer rex hiker at 11,7 completes win {
    say "Go!"; team onix 40; defeat "Oh."
  }
}
`;

vscode.test("Playtest puts a win rate beside each trainer until the next edit, and offers its fix", { files: { "town.mist": WALL }, open: "town.mist" }, async (code) => {
  await code.verdictIs("safe");
  await code.run("Mist: Playtest");
  await comesToMatch(() => code.text(), /trainer rex .*\{.?0% at the first try, at level 5/);
  await code.editor.locator(".squiggly-warning").first().waitFor();
  await code.goTo(3, 5);
  await code.popUp(() => code.press("Control+."), ".action-widget .focused", /use level \d/);
  await code.press("Enter");
  await comesToMatch(() => code.text(), /team onix \d;/);
  await eventually(async () => assert.doesNotMatch(await code.text(), /first try/));
});
