// The one way in which DreamMist lets a species become another.
import type { Species } from "@pkmn/dex";
import { keyOf } from "./keys.js";

/** The whole way, by what it leads to, where @pkmn/dex has only prose. `null`: DreamMist lacks it. */
const WAYS: Record<string, string[] | null | undefined> = {
  hitmonlee: ["level=20", "attack=above"],
  hitmonchan: ["level=20", "attack=below"],
  hitmontop: ["level=20", "attack=equal"],
  mantine: ["partner=remoraid"],
  shedinja: ["shed"],
  probopass: ["item=thunder-stone"],
  sylveon: ["friendship", "move-type=fairy"],
  alcremie: null,
  urshifu: ["item=scroll-of-darkness"],
  kleavor: ["item=black-augurite"],
  wyrdeer: ["move=psyshield-bash"],
  ursaluna: ["item=peat-block"],
  // These two are all male in @pkmn/dex only because their females are another form.
  meowstic: ["level=25"],
  oinkologne: ["level=18"],
  pawmot: ["friendship"],
  brambleghast: ["friendship"],
  rabsca: ["friendship"],
  annihilape: ["move=rage-fist"],
  kingambit: null,
  gholdengo: null,
};

/** The conditions that @pkmn/dex puts in prose, and what DreamMist keeps of each. */
const CONDITIONS: Record<string, string[] | undefined> = {
  "": [],
  "during the day": ["time=day"],
  "at night": ["time=night"],
  "during rain": [],
  "with a Dark-type in the party": [],
  "with a Karrablast": [],
  "with a Shelmet": [],
  "with the console turned upside-down": [],
};

/** The number of what it becomes and then its conditions, with commas between, if DreamMist has it. */
export function evolution(from: Species, into: Species): string | undefined {
  const listed = WAYS[keyOf(into.name)];
  if (listed === null) return undefined;
  return [into.num, ...(listed ?? [...means(into), ...conditions(from, into)])].join(",");
}

function means(into: Species): string[] {
  const [item, move] = [into.evoItem, into.evoMove].map((name) => keyOf(name ?? ""));
  switch (into.evoType) {
    case undefined:
      return [`level=${into.evoLevel}`];
    case "useItem":
      return [`item=${item}`];
    case "trade":
      return item ? ["trade", `held=${item}`] : ["trade"];
    case "levelFriendship":
      return ["friendship"];
    case "levelHold":
      return [`held=${item}`];
    case "levelMove":
      return [`move=${move}`];
    case "levelExtra":
    case "other":
      throw new Error(`the way to ${into.name} is not listed`);
  }
}

function conditions(from: Species, into: Species): string[] {
  const kept = CONDITIONS[into.evoCondition ?? ""];
  if (!kept) throw new Error(`the condition for ${into.name} is not listed`);
  if (into.gender === from.gender) return kept;
  return [...kept, into.gender === "F" ? "gender=female" : "gender=male"];
}
