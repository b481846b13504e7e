// The words of the two languages, and a quick look at which one a text is in. Only the library's
// parser decides that. This is for colours, and for choosing a command.

export interface Language {
  name: "kybos" | "anydice";
  keywords: string[];
  /** Each as a sample of its use, which starts with the word. */
  functions: string[];
}

export const kybos: Language = {
  name: "kybos",
  keywords: `against and break by choose continue def downto else for given if in match maximise
    maximize minimise minimize not or return rule show then vary where while`.split(/\s+/),
  functions: [
    "abs(x)",
    "ceil(a/b)",
    "chance(35%)",
    "count(p, 6)",
    "draw(5, deck)",
    "floor(a/b)",
    "max(a, b)",
    "min(a, b)",
    "nth(p, 2)",
    "only(p, 3..6)",
    "pool(3d6)",
    "sets(p)",
    "size(p)",
    "straight(p)",
    "subsets(p)",
    "sum(p)",
    "unique(p)",
    "without(p, q)",
  ],
};

export const anyDice: Language = {
  name: "anydice",
  keywords: "else function if loop named output over result set to".split(" "),
  functions: [
    "absolute N",
    "contains N",
    "count VALUES in DICE",
    "explode DIE",
    "highest N of DICE",
    "lowest N of DICE",
    "maximum of DIE",
    "middle N of DICE",
    "reverse SEQUENCE",
    "sort SEQUENCE",
  ],
};

export function wordOf(sample: string): string {
  return sample.replace(/[ (].*/, "");
}

function withoutRemarks(text: string): string {
  return text.replace(/\\[^\\]*\\|"[^"\n]*"|#.*/g, " ");
}

export function languageOf(text: string): Language {
  const signs = /\bfunction\s*:|\boutput\s+[^\s=]|\bloop\s+[A-Z_]+\s+over\b|^[ \t]*set\s+to\b/m;
  const startsAsAnyDice = /^\s*(\\|[A-Z_]+\s*:)/.test(text);
  return startsAsAnyDice || signs.test(withoutRemarks(text)) ? anyDice : kybos;
}

/** Such a word may also be a name, or stand in a function of AnyDice's. */
export function hasGoal(text: string): boolean {
  const code = withoutRemarks(text);
  if (/\bfunction\s*:/.test(code) && /\boutput\b/.test(text)) return false;
  return /\b(max|min)imi[sz]e\b/i.test(code) && !/\b(max|min)imi[sz]e\s*=/i.test(code);
}
