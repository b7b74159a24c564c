const CYCLES_PER_SECOND = 4194304;
const CYCLES_PER_FRAME = 70224;
const FRAME_MS = (1000 * CYCLES_PER_FRAME) / CYCLES_PER_SECOND;
const MOST_FRAMES_TO_CATCH_UP = 6;
const FRAMES_BETWEEN_SAVES = 30;
const CARTRIDGE_ENTRY = 0x100;
const SOUND_LEAD_SECONDS = 0.06;
const FULL_VOLUME = 100;
const DMG_SHADES = ["e0f8d0", "88c070", "346856", "081820"];
// By position, so that the keys are the same on every keyboard layout.
const KEYS = {
  ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right",
  KeyW: "Up", KeyS: "Down", KeyA: "Left", KeyD: "Right",
  Enter: "Start", NumpadEnter: "Start", Space: "Start", Backspace: "Select",
};
// By the letter on the key, which is what the page's legend names.
const LETTERS = { x: "A", z: "B" };
const GAMEPAD = { 0: "A", 1: "B", 2: "B", 8: "Select", 9: "Start", 12: "Up", 13: "Down", 14: "Left", 15: "Right" };
const OPPOSITE = { Up: "Down", Down: "Up", Left: "Right", Right: "Left" };

const element = (id) => document.getElementById(id);
const parts = JSON.parse(element("parts").textContent);
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

async function unpack(text) {
  const stream = new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// The emulator calls these.
window.panic = (message) => (element("notice").textContent = `The game has stopped: ${message}`);
window.speedCallback = window.rumbleCallback = () => {};
// It throws when it cannot start a cartridge, and the page would say "Loading" for ever.
addEventListener("error", ({ error }) => error && window.panic(error.message ?? error));

const script = new Blob([await unpack(parts.script)], { type: "text/javascript" });
const core = await import(URL.createObjectURL(script));
await core.default({ module_or_path: await unpack(parts.wasm) });
const rom = await unpack(parts.rom);
const gameBoy = new core.GameBoy(rom[0x143] & 0x80 ? core.GameBoyMode.Cgb : core.GameBoyMode.Dmg);
core.GameBoy.set_panic_hook_wa();
gameBoy.load_unsafe(true);
const hasBattery = gameBoy.load_rom_wa(rom).has_battery();
gameBoy.set_palette_colors_wa(DMG_SHADES);

// Saves

let saved = null;
let surplus = []; // What the save holds beyond this build's RAM, which another build may need.
const saveText = (ram) => toBase64([...ram, ...surplus]);

function withStorage(work) {
  try {
    if (hasBattery) work(localStorage);
  } catch {
    element("warning").textContent = "This browser does not let the page keep your save.";
  }
}

function keepSave() {
  withStorage((storage) => {
    const text = saveText(gameBoy.ram_data_eager());
    // Only a change is written, so an idle tab never overwrites another tab's progress.
    if (text !== saved) storage.setItem(parts.saveKey, text);
    saved = text;
  });
}

withStorage((storage) => {
  const ram = gameBoy.ram_data_eager();
  const stored = fromBase64(storage.getItem(parts.saveKey) ?? "");
  ram.set(stored.subarray(0, ram.length));
  surplus = stored.subarray(ram.length);
  gameBoy.set_ram_data(ram);
  saved = saveText(ram);
});
addEventListener("pagehide", keepSave);
document.addEventListener("visibilitychange", keepSave);

// Sound

let audio = null;
let soundEndsAt = 0;
let muted = false;

// Browsers allow sound only after the player has touched something.
function wakeSound() {
  audio ??= new AudioContext({ sampleRate: gameBoy.audio_sampling_rate() });
  audio.resume();
}

function playSound() {
  const samples = gameBoy.audio_buffer_eager(true);
  const lead = soundEndsAt - (audio?.currentTime ?? 0);
  if (muted || audio?.state !== "running" || !samples.length || lead > 4 * SOUND_LEAD_SECONDS) return;
  const buffer = audio.createBuffer(2, samples.length / 2, audio.sampleRate);
  const sides = [buffer.getChannelData(0), buffer.getChannelData(1)];
  samples.forEach((sample, index) => (sides[index & 1][index >> 1] = sample / FULL_VOLUME));
  if (lead < 0) soundEndsAt = Math.ceil((audio.currentTime + SOUND_LEAD_SECONDS) * audio.sampleRate) / audio.sampleRate;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(soundEndsAt);
  soundEndsAt += buffer.duration;
}

element("sound").onclick = (event) => {
  muted = !muted;
  event.target.textContent = muted ? "Sound off" : "Sound on";
  event.target.blur();
};
element("about").onclick = () => element("credits").showModal();
element("credits").onclose = () => element("about").blur();

// Input

const held = new Map(); // The buttons that each key or finger holds.
const tapped = new Set(); // Pressed since the last frame, so that the briefest tap is seen.
let pressed = new Set();
let paused = false;

function hold(source, buttons) {
  held.set(source, buttons);
  buttons.forEach((button) => tapped.add(button));
}

function setPaused(value) {
  paused = value;
  element("notice").textContent = paused ? "Paused" : "";
}

function gamepadButtons() {
  // A page embedded without the gamepad permission is refused with an exception.
  try {
    return [...navigator.getGamepads()].filter(Boolean).flatMap((pad) =>
      Object.keys(GAMEPAD).filter((index) => pad.buttons[index]?.pressed).map((index) => GAMEPAD[index]));
  } catch {
    return [];
  }
}

function sendButtons() {
  const now = new Set();
  // A D-pad cannot press two opposite directions, and games rely on it: the later one wins.
  for (const button of [...[...held.values()].flat(), ...tapped, ...gamepadButtons()]) {
    now.delete(OPPOSITE[button]);
    now.add(button);
  }
  tapped.clear();
  for (const shown of document.querySelectorAll("[data-shows]")) {
    const button = shown.dataset.shows;
    if (now.has(button) === pressed.has(button)) continue;
    gameBoy[now.has(button) ? "key_press" : "key_lift"](core.PadKey[button]);
    shown.classList.toggle("down", now.has(button));
  }
  pressed = now;
}

function buttonsAt({ clientX, clientY }) {
  const target = document.elementFromPoint(clientX, clientY);
  if (!target?.closest("#pad")) return target?.dataset.button ? [target.dataset.button] : [];
  const box = element("pad").getBoundingClientRect();
  const x = (clientX - box.left) / box.width - 0.5;
  const y = (clientY - box.top) / box.height - 0.5;
  const threshold = Math.max(0.08, Math.abs(x) * 0.6, Math.abs(y) * 0.6);
  const sides = { Left: -x, Right: x, Up: -y, Down: y };
  return Object.keys(sides).filter((side) => sides[side] > threshold);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("button, dialog")) return;
  wakeSound();
  const button = LETTERS[event.key.toLowerCase()] ?? KEYS[event.code];
  if (event.key.toLowerCase() === "p" && !event.repeat) setPaused(!paused);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) hold(event.code, [button]);
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

const surface = document.querySelector("main");
surface.onpointerdown = (event) => hold(event.pointerId, buttonsAt(event));
surface.onpointermove = (event) => held.has(event.pointerId) && hold(event.pointerId, buttonsAt(event));
surface.oncontextmenu = (event) => event.preventDefault();
addEventListener("pointercancel", (event) => held.delete(event.pointerId));
addEventListener("pointerup", (event) => {
  held.delete(event.pointerId);
  wakeSound();
});

// Picture

const canvas = element("screen");
const painter = canvas.getContext("2d");
const picture = painter.createImageData(canvas.width, canvas.height);
picture.data.fill(255);

function draw() {
  const rgb = gameBoy.frame_buffer_eager();
  for (let from = 0, to = 0; from < rgb.length; to++) {
    picture.data[to++] = rgb[from++];
    picture.data[to++] = rgb[from++];
    picture.data[to++] = rgb[from++];
  }
  painter.putImageData(picture, 0, 0);
}

// A whole number of device pixels for each of the game's keeps them all the same size.
new ResizeObserver(([{ contentRect }]) => {
  const fit = Math.min(contentRect.width / canvas.width, contentRect.height / canvas.height);
  const scale = Math.max(1, Math.floor(fit * devicePixelRatio)) / devicePixelRatio;
  canvas.style.width = `${canvas.width * scale}px`;
}).observe(element("frame"));

// The loop

let frames = 0;
let due = 0;

// Counted in cycles, since no frame ever ends while the LCD is off.
const runFrame = () => gameBoy.clocks_cycles(CYCLES_PER_FRAME * gameBoy.multiplier());

function tick(now) {
  // A browser that falls further behind plays slowly, rather than in a rush afterwards.
  due = paused ? now : Math.max(due, now - MOST_FRAMES_TO_CATCH_UP * FRAME_MS);
  if (due < now) {
    for (; due < now; due += FRAME_MS) {
      sendButtons();
      runFrame();
      if (++frames % FRAMES_BETWEEN_SAVES === 0) keepSave();
    }
    playSound();
    draw();
  }
  requestAnimationFrame(tick);
}

// The boot animation passes unseen and unheard.
gameBoy.step_to(CARTRIDGE_ENTRY);
gameBoy.audio_buffer_eager(true);
setPaused(false);
requestAnimationFrame(tick);
