/** PokeAPI's key, which DreamMist uses: the name in lower case with dashes. */
export function keyOf(name: string): string {
  if (name === "Vise Grip") return "vice-grip";
  const plain = name.normalize("NFD").replace(/[\p{M}'’.:,%()]/gu, "");
  return plain.toLowerCase().replaceAll(" ", "-");
}
