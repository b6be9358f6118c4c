// Sources that several tests start from.

export const TOWN = `step meet_hermit

city glen 12x9 spawn 4,6 {
  water 7,2 3x2
  person hermit elder_m at 2,1 completes meet_hermit say "Few find the way."
  person child generic_c1 at 8,6 say "Hello."
}
`;

/** The same game in two files. */
export const IN_PARTS = {
  "main.mist": TOWN.replace("step meet_hermit", 'import "story.mist"'),
  "story.mist": "step meet_hermit\n",
};
