// Sources that several tests start from.

export const GLEN = `step meet_hermit
step beat_kit
zone meadow { bidoof 2..3 }

city glen 16x12 spawn 2,9 {
  water 1,1 3x2; sand 5,1 2x2
  tall_grass 1,5 3x2 zone meadow
  door at 6,9 to hut
  fence 10,0 1x6 and 10,7 1x5
  gate meet_hermit 10,6
  trigger gust at 4,10 2x1 { say "A cold wind." }
  trainer kit youngster at 13,2 completes beat_kit { say "Halt!"; team bidoof 2; defeat "Oh." }
  person guest elder_f at 8,3 after meet_hermit say "I have just come."
  exit south 2..3 to shore
}

room hut 8x7 {
  person hermit elder_m at 3,3 completes meet_hermit say "Few find the way."
}

map shore 8x6 {
  sand 0,3 8x3
}
`;

/** A player who jumps the ledge without the item cannot get past the tree. */
export const SOFTLOCK = `step meet_hermit
city bluff 7x7 spawn 5,0 {
  item hm_cut at 0,0
  ledge down 0,2 7x1
  fence 0,5 3x1 and 4,5 3x1
  obstacle cut at 3,5
  person hermit elder_m at 0,6 completes meet_hermit say "You found me."
}
`;

/** Whatever HTML, XML, JSON, Mermaid or a string replacement could act on. */
export const HOSTILE = [
  `</script><script>alert(1)</script>`,
  `<img src=x onerror=alert(1)>`,
  `"a" 'b' &amp; <!-- ]]> $& \\`,
  `one\ntwo "THE GAME"`,
  `"]) --> x[/%% #35; | \`end\``,
];

/** A game with this as the name of its map, its quest and its person, and as what is said. */
export function named(text: string): string {
  const quoted = JSON.stringify(text);
  return `step main_step
quest errand ${quoted} { step meet ${quoted} }
city town ${quoted} 30x8 spawn 1,1 {
  person sage ${quoted} elder_m at 3,3 completes meet say ${quoted}
  person aunt elder_f at 6,3 completes main_step say ${quoted}
}
`;
}

/** The way to the hermit leads past an item, a rock and a boulder. */
export const QUARRY = `step meet_hermit
city quarry 7x8 spawn 3,0 {
  item hm_rock_smash at 0,1
  fence 0,2 2x1 and 3,2 4x1
  obstacle smash at 2,2
  item hm_strength at 0,3
  fence 0,4 4x1 and 5,4 2x1
  obstacle strength at 4,4
  person hermit elder_m at 0,7 completes meet_hermit say "You found me."
}
`;
