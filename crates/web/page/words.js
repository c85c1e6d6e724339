// Puts the page's texts into the player's language. They are the `Page…` phrases of the crate `translation`.
// An element's `data-phrase` names its text, and its `data-label` names its tooltip, which a screen reader also says.

/**
 * The phrases of each language, by its tag. The quest's own language is first.
 * @type {Record<string, Record<string, string>>}
 */
const PHRASES = JSON.parse(document.body.dataset.words ?? "{}");
const OFFERED_LANGUAGES = Object.keys(PHRASES);

/**
 * What fills the blanks, such as `{file}`, in each element's phrase.
 * @type {WeakMap<HTMLElement, Record<string, string>>}
 */
const fillings = new WeakMap();

let pageLanguage = "";

/** A language's code in small letters, with hyphens. Chinese goes by its script. @param {string} code */
function tagOf(code) {
  const tag = code.toLowerCase().replace(/[_@]/g, "-");
  if (/^zh-(hans|cn|sg)\b/.test(tag)) return "zh-hans";
  if (/^zh-(hant|tw|hk|mo)\b/.test(tag)) return "zh-hant";
  return tag;
}

/**
 * The offered language that serves a reader best: their own, one that theirs is a variant of, or another variant.
 * @param {string} code
 * @returns {string | undefined}
 */
function nearestLanguage(code) {
  const parts = tagOf(code).split("-");
  for (let count = parts.length; count > 0; count--) {
    const wider = parts.slice(0, count).join("-");
    if (OFFERED_LANGUAGES.includes(wider)) return wider;
  }
  return OFFERED_LANGUAGES.find((offered) => offered.startsWith(`${parts[0]}-`));
}

/** The language that was chosen in the game's Options, if one was. @returns {string | undefined} */
function chosenLanguage() {
  try {
    const settings = JSON.parse(localStorage.getItem("wickmoor/settings.json") ?? "{}");
    return typeof settings.language === "string" ? settings.language : undefined;
  } catch {
    // Storage is blocked or the settings are damaged, so the game will not find a choice either.
    return undefined;
  }
}

/** The language that the game will start in. @returns {string} */
function firstLanguage() {
  for (const code of [chosenLanguage(), ...navigator.languages]) {
    const nearest = code && nearestLanguage(code);
    if (nearest) return nearest;
  }
  return OFFERED_LANGUAGES[0];
}

/** Writes an element's phrase and label in the page's language. @param {HTMLElement} target */
function translate(target) {
  const phrases = PHRASES[pageLanguage];
  if (target.dataset.phrase) {
    const values = fillings.get(target) ?? {};
    const phrase = phrases[target.dataset.phrase];
    target.textContent = phrase.replace(/\{\s*(\w+)\s*\}/g, (blank, name) => values[name] ?? blank);
  }
  if (target.dataset.label) {
    target.title = phrases[target.dataset.label];
    target.setAttribute("aria-label", target.title);
  }
}

/**
 * Gives an element a phrase for its text, which then follows the page's language.
 * @param {HTMLElement} target
 * @param {string} phrase
 * @param {Record<string, string>} values
 */
// biome-ignore lint/correctness/noUnusedVariables: page.js calls it.
function setPhrase(target, phrase, values = {}) {
  target.dataset.phrase = phrase;
  fillings.set(target, values);
  translate(target);
}

/** Puts the whole page into a language, if it has that or one near it. @param {string | undefined} code */
function setLanguage(code) {
  const nearest = code && nearestLanguage(code);
  if (!nearest || nearest === pageLanguage) return;
  pageLanguage = nearest;
  document.documentElement.lang = nearest;
  for (const target of document.querySelectorAll("[data-phrase], [data-label]")) {
    translate(/** @type {HTMLElement} */ (target));
  }
}

setLanguage(firstLanguage());
