// @ts-check
"use strict";

/**
 * A position is an element of the class `m`. Its `data-b` is the board as in FEN, `data-p` the number of the position
 * before it, `data-m` the squares of its move, and `data-k` the square of a king in check.
 * @typedef {HTMLElement} Position
 * @typedef {"first" | "back" | "forward" | "last" | "flip"} Action
 */

const SQUARE = 100;

/** @type {[Action, string, string][]} Each button's action, its name and its icon. */
const BUTTONS = [
  ["first", "Start", "M6 5V19M18 5L11 12L18 19"],
  ["back", "Previous move", "M15 5L8 12L15 19"],
  ["forward", "Next move", "M9 5L16 12L9 19"],
  ["last", "End", "M18 5V19M6 5L13 12L6 19"],
  ["flip", "Turn the board", "M8 20V5M3 10L8 5L13 10M16 4V19M11 14L16 19L21 14"],
];

/** @type {Record<string, Action>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", f: "flip" };

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function drawn(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** A board and its buttons, which follow the moves of one game at a time. */
class Player {
  /** @param {(position: Position) => void} onShow */
  constructor(onShow) {
    this.onShow = onShow;
    /** @type {Position[]} */
    this.positions = [];
    this.current = 0;
    this.writtenSide = "white";
    this.side = "white";
    this.board = drawn("svg", { class: "board", viewBox: "0 0 800 800", role: "img", "aria-label": "The board" });
    this.controls = Object.assign(document.createElement("div"), { className: "controls" });
    this.spoken = Object.assign(document.createElement("span"), { className: "spoken" });
    this.spoken.setAttribute("aria-live", "polite");
    this.buttons = BUTTONS.map(([action, name, icon]) => {
      const button = Object.assign(document.createElement("button"), { title: name, onclick: () => this.act(action) });
      button.setAttribute("aria-label", name);
      button.classList.toggle("wide", action === "back" || action === "forward");
      button.appendChild(drawn("svg", { viewBox: "0 0 24 24" })).append(drawn("path", { d: icon }));
      return { action, button };
    });
    this.controls.append(...this.buttons.map(({ button }) => button), this.spoken);
  }

  /**
   * @param {HTMLElement} text
   * @param {string | undefined} side The side at the bottom, from which the arrows in `text` were drawn.
   */
  open(text, side) {
    this.positions[this.current]?.classList.remove("now");
    this.positions = Array.from(/** @type {NodeListOf<Position>} */ (text.querySelectorAll(".m")));
    this.writtenSide = this.side = side ?? "white";
    text.onclick = (event) => {
      const tapped = this.positions.findIndex((position) => position.contains(/** @type {Node} */ (event.target)));
      if (tapped >= 0) this.show(tapped);
    };
    this.show(0);
  }

  /**
   * A move's main continuation is written before its alternatives. Gives -1 at the end of a line.
   * @param {number} number
   */
  after(number) {
    for (let later = number + 1; later < this.positions.length; later++) {
      if (Number(this.positions[later].dataset.p) === number) return later;
    }
    return -1;
  }

  /** @param {Action} action */
  act(action) {
    let number = this.current;
    if (action === "flip") this.side = this.side === "white" ? "black" : "white";
    if (action === "first") number = 0;
    if (action === "back") number = Number(this.positions[number].dataset.p ?? 0);
    if (action === "forward") number = Math.max(number, this.after(number));
    if (action === "last") {
      for (let next = this.after(number); next >= 0; next = this.after(next)) number = next;
    }
    this.show(number, action === "forward" && number !== this.current);
  }

  /** @param {number} number */
  show(number, slides = false) {
    this.positions[this.current]?.classList.remove("now");
    this.current = number;
    const position = this.positions[number];
    position.classList.add("now");
    this.draw(position, slides && !matchMedia("(prefers-reduced-motion)").matches);
    this.spoken.textContent = position.textContent;
    for (const { action, button } of this.buttons) {
      if (action === "first" || action === "back") button.disabled = number === 0;
      if (action === "forward" || action === "last") button.disabled = this.after(number) < 0;
    }
    this.onShow(position);
  }

  /** @param {string} square */
  corner(square) {
    const [file, rank] = ["abcdefgh".indexOf(square[0]), Number(square[1]) - 1];
    const [column, row] = this.side === "white" ? [file, 7 - rank] : [7 - file, rank];
    return { x: column * SQUARE, y: row * SQUARE };
  }

  /**
   * @param {Position} position
   * @param {boolean} slides
   */
  draw(position, slides) {
    const { b: board = "", m: move = "", k: check } = position.dataset;
    /** @type {(id: string, square: string) => SVGElement} */
    const put = (id, square) => this.board.appendChild(drawn("use", { href: "#" + id, ...this.corner(square) }));
    const [from, to] = [move.slice(0, 2), move.slice(2)];
    const squares = ["screen", "paper"].map((medium) => drawn("use", { class: medium, href: `#${medium}-${this.side}` }));
    this.board.replaceChildren(...squares);
    if (move) [from, to].forEach((square) => put("moved", square));
    if (check) put("check", check);
    const letters = board.replace(/\//g, "").replace(/\d/g, (gap) => ".".repeat(Number(gap)));
    Array.from(letters).forEach((letter, index) => {
      const square = "abcdefgh"[index % 8] + (8 - Math.floor(index / 8));
      if (letter === ".") return;
      const piece = put(letter, square);
      if (slides && square === to) {
        const [start, end] = [this.corner(from), this.corner(to)];
        piece.animate({ transform: [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"] }, 160);
      }
    });
    const marks = drawn("g", this.side === this.writtenSide ? {} : { transform: "rotate(180 400 400)" });
    marks.append(...Array.from(position.querySelectorAll(".marks > *"), (shape) => shape.cloneNode(true)));
    this.board.append(marks);
  }
}

/**
 * Every game but the first lies in a `noscript`, whose markup a browser that runs scripts keeps as text.
 * @param {HTMLElement} game
 */
function unpack(game) {
  const packed = game.querySelector("noscript");
  if (packed) packed.outerHTML = packed.textContent ?? "";
}

/**
 * Shows one game at a time beside a board, with a list to choose another from.
 * @param {HTMLElement} main
 * @param {HTMLElement[]} games
 */
function startReader(main, games) {
  const player = new Player((position) => {
    // The move goes near the top, so that its comment can be read below it.
    const top = position.hidden ? 0 : position.offsetTop;
    const isWellPlaced = top >= main.scrollTop && top < main.scrollTop + main.clientHeight / 3;
    if (!isWellPlaced) main.scrollTop = top - main.clientHeight / 8;
  });
  /** @param {number} chosen */
  const choose = (chosen) => {
    games.forEach((game, index) => game.classList.toggle("shown", index === chosen));
    unpack(games[chosen]);
    player.open(games[chosen], games[chosen].dataset.side);
  };
  const reader = Object.assign(document.createElement("div"), { className: "reader" });
  if (games.length > 1) {
    const list = reader.appendChild(document.createElement("select"));
    list.setAttribute("aria-label", "Game");
    games.forEach((game, index) => list.add(new Option(`${index + 1}. ${game.querySelector("h2")?.textContent ?? ""}`)));
    list.onchange = () => choose(list.selectedIndex);
  }
  reader.append(player.board, main, player.controls);
  document.body.append(reader);
  document.onkeydown = (event) => {
    if (!(event.key in KEYS) || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    player.act(KEYS[event.key]);
  };
  addEventListener("beforeprint", () => games.forEach(unpack));
  choose(0);
}

/**
 * Folds a copy of an answer under its exercise. Opening it lets the board follow the moves.
 * @param {HTMLLIElement} answer
 */
function offerAnswer(answer) {
  const task = /** @type {HTMLElement} */ (document.getElementById("task" + answer.value));
  const diagram = /** @type {Element} */ (task.querySelector(".board"));
  const details = task.appendChild(document.createElement("details"));
  details.appendChild(document.createElement("summary")).textContent = "Answer";
  /** @type {Player | undefined} */
  let player;
  details.ontoggle = () => {
    if (!player) {
      player = new Player(() => {});
      const text = /** @type {HTMLElement} */ (answer.children[0].cloneNode(true));
      details.append(player.controls, text);
      player.open(text, task.dataset.side);
    }
    task.querySelector(".board")?.replaceWith(details.open ? player.board : diagram);
  };
  addEventListener("beforeprint", () => {
    details.open = false;
    player?.board.replaceWith(diagram);
  });
}

document.body.classList.add("live");
const games = Array.from(/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".game")));
if (games.length > 0) startReader(/** @type {HTMLElement} */ (document.querySelector("main")), games);
document.querySelectorAll("li").forEach(offerAnswer);
