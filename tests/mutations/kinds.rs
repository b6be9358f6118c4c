//! The kinds of mistake.

/// Where `pattern` matches, its group `it` becomes `becomes`, in which `$typo` is that group misspelt.
pub struct Kind {
    pub name: &'static str,
    pub pattern: &'static str,
    pub becomes: &'static str,
    pub mending: Mending,
}

#[derive(PartialEq)]
pub enum Mending {
    /// `mistc fix` gives the original bytes, unless it is in doubt.
    Restored,
    ByHand,
}

const fn slip(name: &'static str, pattern: &'static str, becomes: &'static str) -> Kind {
    Kind { name, pattern, becomes, mending: Mending::Restored }
}

const fn mistake(name: &'static str, pattern: &'static str, becomes: &'static str) -> Kind {
    Kind { name, pattern, becomes, mending: Mending::ByHand }
}

#[rustfmt::skip]
pub const KINDS: &[Kind] = &[
    slip("a misspelt step", r"\b(?:completes|complete|after|until|requires|gate) (?<it>\w+)", "$typo"),
    slip("a misspelt map", r"\b(?:to|warp|start) (?<it>\w+)", "$typo"),
    slip("a misspelt zone", r" (?:zone|encounters) (?<it>\w+)", "$typo"),
    slip("a misspelt actor", r"\b(?:come|back|battle|move|face|say) (?<it>[a-z_]+)", "$typo"),
    slip("a misspelt place", r"(?<it>\w+)\.(?:front|door|exit)", "$typo"),
    slip("a misspelt part", r"\w\.(?<it>front|door|exit)", "$typo"),
    slip("a misspelt wild species", r"(?<it>[a-z_]{4,}) \d+\.\.\d+(?:;| weight| night| \}|$)", "$typo"),
    slip("a misspelt team species", r"\bteam (?<it>[a-z_]+)", "$typo"),
    slip("a misspelt item", r"\b(?:item|gift|sells|held|give) (?<it>\w+)", "$typo"),
    slip("a misspelt look", r#"^ *(?:person|trainer) \w+ (?:"[^"]*" )?(?<it>\w+)"#, "$typo"),
    slip("a misspelt move", r"\bmoves (?<it>\w+)", "$typo"),
    slip("a misspelt direction", r"\b(?:facing|exit|ledge|push) (?<it>\w+)", "$typo"),
    slip("a misspelt declaration keyword", r"^(?<it>city|map|room|cave|step|zone|quest|stamp|import)\b", "$typo"),
    slip("a misspelt brush", r"^ +(?<it>path|water|tall_grass|flowers|fence|tree|house|rocks|boulder|border|scatter)\b", "$typo"),
    slip("a misspelt kind of person", r"^ +(?<it>person|trainer|sign|item|trigger|obstacle|pokemon)\b", "$typo"),
    slip("a misspelt option", r" (?<it>facing|completes|after|until|goal|defeat|weather|floor|hidden|wander|staffed)\b", "$typo"),
    slip("a misspelt action", r"^ +(?<it>complete|battle|come|give|starter|move)\b", "$typo"),
    slip("a misspelt import", r#"^import (?<it>"(?<path>[^"]*))""#, "\"q${path}"),
    slip("a dash for an underscore", r"\b(?:completes|after|until|to) (?<it>(?<first>[a-z]+)_(?<rest>\w+))", "${first}-${rest}"),
    slip("a look-alike letter", r"\b(?:completes|after|until|to|item) (?<it>(?<before>\w*)e(?<rest>\w*))", "${before}\u{435}${rest}"),
    slip("a look-alike sign", r" (?<it>(?<width>\d+)x(?<height>\d+))", "${width}×${height}"),
    slip("curly quotes", r#" (?<it>"(?<text>[^"\\\n]{2,})")"#, "“${text}”"),
    slip("single quotes", r#" (?<it>"(?<text>[^"'\\\n]{2,})")"#, "'${text}'"),
    slip("a `#` comment", r"(?<it>//) ", "#"),
    slip("a name in quotes", r"\b(?:completes|after|until|to) (?<it>\w+)", "\"${it}\""),
    slip("the format's word for `say`", r"^ *(?:person|trainer) .*\{\n +(?<it>say) ", "dialogue"),
    slip("the format's word for `person`", r"^ +(?<it>person) ", "npc"),
    slip("a missing `at`", r"^ *(?:person|trainer) .*(?<it> at )\d", " "),
    slip("a backwards range", r" (?<it>(?<low>\d+)\.\.(?<high>\d+))", "${high}..${low}"),
    mistake("a misspelt declared name", r"^(?:map|room|cave|step|zone|stamp) (?<it>\w+)", "$typo"),
    mistake("a Pokédex number", r"\bteam (?<it>[a-z_]+)", "263"),
    mistake("a missing `}`", r"(?<it>\n *\})$", ""),
    mistake("a missing `}` on a line", r"\{ .*(?<it> \})$", ""),
    mistake("a missing `{`", r"(?<it> \{)$", ""),
    mistake("an extra `}`", r#"^ +(?:path|sign|item|say|flowers)\b[^{}/\n]*[\d"](?<it>)$"#, " }"),
    mistake("an unclosed text", r#" (?<it>(?<open>"[^"\n]*)")$"#, "${open}"),
    mistake("a colon after a keyword", r" (?<it>facing|completes|goal|defeat|weather|team) ", "${it}:"),
    mistake("a missing comma in a place", r" at \d+(?<it>,)\d+", " "),
    mistake("a missing place", r"^ *(?:person|trainer|item|sign) .*?(?<it> at \d+,\d+)", ""),
    mistake("a missing look", r#"^ *(?:person|trainer) \w+ "[^"]*"(?<it> \w+) at"#, ""),
    mistake("a missing size", r"^(?:city|map) .*?(?<it> \d+x\d+)", ""),
    mistake("a missing level", r"\bteam [a-z_]+(?<it> \d+)", ""),
    mistake("a level of 200", r"\bteam [a-z_]+ (?<it>\d+)", "200"),
    mistake("a place off the map", r" at (?<it>\d+),\d+", "140"),
    mistake("an area off the map", r"^ +(?:path|water|tall_grass|flowers|fence) \d+,\d+ (?<it>\d+)x", "127"),
    mistake("an exit off its edge", r"\bexit \w+ (?<it>\d+\.\.\d+)", "126..129"),
    mistake("an option on the wrong statement", r"^ +(?:sign|item|house|flowers) (?:\w+ )*\d+,\d+(?<it>) ", "${it} double"),
    mistake("an option given twice", r" (?<it>(?:facing|weather|floor) \w+)", "${it} ${it}"),
    mistake("a person declared twice", r"^(?<it> +person (?<name>\w+) )", "  person ${name} lass at 3,3 say \"Hi\"; person ${name} "),
    mistake("a step declared twice", r"^(?<it>step (?<name>\w+))", "step ${name}; step ${name}"),
    mistake("a map where a step belongs", r"\bto (?<map>\w+) gate (?<it>\w+)", "${map}"),
    mistake("a species where an item belongs", r"^ +item (?<it>\w+)", "pikachu"),
    mistake("a statement in the wrong block", r"^ +(?:border|tall_grass) .*\n(?<it>)", "  heal\n"),
    mistake("a character with no key", r"^ *(?<it>\|.).*\|", "|?"),
    mistake("someone in a wall", r"^ *(?:person|trainer) .*? at (?<it>\d+,\d+)", "0,1"),
    mistake("two things on a tile", r"^ *(?<it>)(?:person|trainer) .*? at (?<tile>\d+,\d+)", "item potion at ${tile}; "),
    mistake("a rock on someone", r"^ *(?<it>)(?:person|trainer) .*? at (?<tile>\d+,\d+)", "rocks ${tile}; "),
    mistake("a rock before a door", r"^ *(?<it>)(?:house|small_house|lab) .*? to (?<map>\w+)", "rocks ${map}.front; "),
    mistake("a rock on a building", r"^ *(?:house|small_house|lab|pokemon_center|poke_mart) at (?<tile>\d+,\d+)[^/{\n]*(?<it>)$", "; rocks ${tile} + (1,1)"),
    mistake("a fence across an exit", r"^ *exit \w+ \S+ to (?<map>\w+)[^/{\n]*(?<it>)$", "; fence ${map}.exit"),
    mistake("tall grass with no zone", r"^ *tall_grass .*(?<it> zone \w+)", ""),
    mistake("someone who is never there", r" (?<it>(?:after|until) (?<step>\w+))(?: \{|$)", "after ${step} until ${step}"),
    mistake("a step that waits for itself", r"^ *(?:person|trainer) .* (?<it>completes (?<step>\w+))", "${it} after ${step}"),
    mistake("a move that is not the species'", r"\bmoves (?<it>\w+)", "sacred_fire"),
    mistake("a gift from a trainer", r"^ +(?<it>defeat) ", "gift potion; defeat"),
    mistake("an item that is never sold", r"\bsells (?<it>\w+)", "master_ball"),
    mistake("a title that import cuts", r#"^(?:city|map|room|cave) \w+ (?<it>"[^"]*)""#, "${it} of the Very Long Name That Goes On and On"),
];
