// Plays back a list of frames. Each says what to show; nothing here knows how a game is played.

/** @typedef {[slot: number, seeds: number, heap: number, look: number]} Place */
/**
 * @typedef {object} Frame
 * @property {string} [title] Given where a move begins.
 * @property {string} [status] Given where a move ends.
 * @property {boolean} [step] Whether a lap begins here.
 * @property {string[]} [say]
 * @property {[slot: number, seeds: number]} [hand]
 * @property {[from: number, to: number]} [fly]
 * @property {Place[]} [set] The places that differ from the frame before.
 */

/** Milliseconds at normal speed. */
const SEED_TIME = 380;
const READING_TIME_PER_LETTER = 22;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T}
 */
function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @type {{sprites: string[], frames: Frame[]}} */
const { sprites, frames } = JSON.parse(find("#timeline", HTMLScriptElement).text);
const boards = [...document.querySelectorAll("svg")].map((svg) => ({
  places: [...svg.querySelectorAll("g.place")],
  hand: find(".hand", SVGGElement, svg),
  flyer: find(".flyer", SVGGElement, svg),
}));
const story = find("#story", HTMLElement);
const progress = find("#progress", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const last = frames.length - 1;
/** The frames at which a move ends, and those at which a lap does. */
const moveEnds = [...frames.keys()].filter((index) => frames[index].status);
const lapEnds = [...frames.keys()].filter((index) => frames[index].status || frames[index + 1].step);

/** For each frame, the places as they were before it. */
const undoings = (() => {
  /** @type {Place[]} */
  const places = [];
  return frames.map(({ set = [] }) =>
    set.map((place) => {
      const before = places[place[0]];
      places[place[0]] = place;
      return before;
    }),
  );
})();

let shown = 0;
/** The frame that playback is heading for. */
let goal = 0;
let isPlaying = false;
let timer = 0;

/** @param {number[]} ends @param {number} from */
const endAfter = (ends, from) => ends.find((end) => end > from) ?? last;
/** @param {number[]} ends @param {number} from */
const endBefore = (ends, from) => ends.findLast((end) => end < from) ?? 0;
const seedTime = () => SEED_TIME / Number(speed.value);

/** @param {Place} place */
function drawPlace([slot, seeds, heap, look]) {
  for (const { places } of boards) {
    find(".count", SVGTextElement, places[slot]).textContent = String(seeds);
    find(".heap", SVGGElement, places[slot]).innerHTML = sprites[heap];
    if (look) find(".look", SVGGElement, places[slot]).innerHTML = sprites[look];
  }
}

/** The CSS transform that puts something over a place. @param {Element} place */
function over(place) {
  return (place.getAttribute("transform") ?? "").replace(" ", "px,").replace(")", "px)");
}

/** @param {boolean} isMoving */
function drawHand(isMoving) {
  const { hand: held, fly, title } = frames[shown];
  for (const { places, hand, flyer } of boards) {
    hand.setAttribute("opacity", held ? "1" : "0");
    if (held) {
      hand.style.setProperty("--glide", `${isMoving && !title ? seedTime() * 0.4 : 0}ms`);
      hand.style.transform = over(places[held[0]]);
      find(".held", SVGGElement, hand).setAttribute("opacity", held[1] ? "1" : "0");
      find("text", SVGTextElement, hand).textContent = String(held[1]);
    }
    if (fly && isMoving && !stillness.matches) {
      const path = fly.map((slot) => ({ transform: over(places[slot]), opacity: 1 }));
      flyer.animate(path, { duration: seedTime() * 1.4, easing: "ease-in-out" });
    }
  }
}

/** Shows the words of this lap so far. */
function drawStory() {
  const [moveStart, lapStart] = [moveEnds, lapEnds].map((ends) => (shown ? endBefore(ends, shown) + 1 : 0));
  const said = frames.slice(lapStart, shown + 1).flatMap(({ say }) => (say ? [say.join(" ")] : []));
  if (shown === 0 && last > 0) said.push("Press Play to watch the game, or Step to go lap by lap.");
  const lines = find("#lines", HTMLElement);
  // What is already there stays, so that a screen reader says each sentence once.
  const kept = said.findIndex((words, nth) => lines.children[nth]?.textContent !== `${words} `);
  const from = kept < 0 ? said.length : kept;
  while (lines.children.length > from) lines.lastElementChild?.remove();
  for (const words of said.slice(from)) {
    lines.append(Object.assign(document.createElement("span"), { textContent: `${words} ` }));
  }
  [...lines.children].forEach((line, nth) => line.classList.toggle("latest", nth === said.length - 1));
  write("#move", frames[moveStart].title ?? "");
  write("#status", frames[shown].status ?? frames[moveStart - 1].status ?? "");
  story.scrollTop = story.scrollHeight;
}

/** @param {string} selector @param {string} words */
function write(selector, words) {
  const element = find(selector, HTMLElement);
  if (element.textContent !== words) element.textContent = words;
}

function drawControls() {
  progress.value = String(moveEnds.findIndex((end) => end >= shown));
  write("#play", isPlaying ? "Pause" : "Play");
  const isIdle = { previous: !shown, back: !shown, play: !last, step: shown === last, next: shown === last };
  for (const [id, idle] of Object.entries(isIdle)) find(`#${id}`, HTMLElement).ariaDisabled = String(idle);
}

/** @param {number} target @param {boolean} isMoving */
function show(target, isMoving) {
  /** @type {Map<number, Place>} */
  const changed = new Map();
  while (shown < target) frames[++shown].set?.forEach((place) => changed.set(place[0], place));
  while (shown > target) undoings[shown--].forEach((place) => changed.set(place[0], place));
  changed.forEach(drawPlace);
  drawHand(isMoving);
  drawStory();
  drawControls();
}

/** Stops, and shows a frame at once. @param {number} target */
function jump(target) {
  clearTimeout(timer);
  [goal, isPlaying] = [target, false];
  show(target, false);
}

/** Plays on to the goal. With reduced motion, a lap at a time instead of a seed. */
function advance() {
  clearTimeout(timer);
  const from = shown;
  const target = stillness.matches ? endAfter(lapEnds, shown) : shown + 1;
  isPlaying &&= target < goal;
  show(target, true);
  if (shown >= goal) return;
  const letters = frames.slice(from + 1, shown + 1).flatMap(({ say }) => say ?? []).join("").length;
  const rest = frames[shown].status ? 2 * SEED_TIME : 0;
  timer = setTimeout(advance, seedTime() + (letters * READING_TIME_PER_LETTER + rest) / Number(speed.value));
}

/** Plays the next lap; pressed again before that is over, it finishes the lap at once. */
function step() {
  if (shown < goal || shown === last) return jump(endAfter(lapEnds, shown));
  goal = endAfter(lapEnds, shown);
  advance();
}

function playOrPause() {
  if (isPlaying || last === 0) return jump(shown);
  if (shown === last) jump(0);
  [goal, isPlaying] = [last, true];
  advance();
}

/** @param {number} by */
function changeSpeed(by) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

/** An address that ends `#12` shows the position after move 12. */
function followAddress() {
  const move = Number(location.hash.slice(1));
  jump(Number.isInteger(move) && move > 0 ? (moveEnds[move] ?? last) : 0);
}

const buttons = {
  previous: () => jump(endBefore(moveEnds, shown)),
  back: () => jump(endBefore(lapEnds, shown)),
  play: playOrPause,
  step,
  next: () => jump(endAfter(moveEnds, shown)),
};

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  " ": playOrPause,
  ArrowLeft: buttons.back,
  ArrowRight: step,
  // A presenter's remote control sends these two.
  PageUp: buttons.back,
  PageDown: step,
  ArrowUp: buttons.previous,
  ArrowDown: buttons.next,
  Home: () => jump(0),
  End: () => jump(last),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  f: () => void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

for (const [id, action] of Object.entries(buttons)) {
  const button = find(`#${id}`, HTMLElement);
  button.addEventListener("click", (event) => {
    // After a click with the mouse, Space goes back to meaning play.
    if (event.detail > 0) button.blur();
    action();
  });
}
progress.max = String(moveEnds.length - 1);
progress.addEventListener("input", () => jump(moveEnds[progress.valueAsNumber]));
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const action = keys[event.key === "F" ? "f" : event.key];
  const isTaken = event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
followAddress();
