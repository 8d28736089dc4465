// What passes between the element, the frame and the player. A cached flint.js
// may meet a newer frame, so add to these messages and do not change them.

import type { Details } from "./flint";

export interface Options {
  src: string;
  scene: string;
  seed: string;
  paused: boolean;
  muted: boolean;
  record?: boolean;
  exact?: boolean;
  lang?: string;
  /** The last run failed, so the browser's cache may hold a bad copy of the player. */
  retry?: boolean;
}

export interface Call {
  id: number;
  name: string;
  /** JSON. */
  args: string;
  /** Made before the game was ready, so it waits for the call before it to finish. */
  early: boolean;
  bytes?: Uint8Array;
}

interface FrameDetails extends Details {
  /** A `live` frame stays after a fatal error, to hear from `flint serve`. */
  error: Details["error"] & { live?: boolean };
  reply: { id: number; result?: unknown; error?: string };
  focus: { focused: boolean };
  zoom: { zoom: number };
  size: { width: number; height: number };
  /** Where the element's buttons cover none of the game's controls, or "" for nowhere. */
  spot: { spot: string };
  /** The game has fired `Fullscreen`. Any mode but "on" and "off" toggles. */
  fullscreen: { mode: string };
  /** The game is played by `flint serve`. */
  live: object;
  /** The fault that `flint serve` finds in the files, or "" once there is none. */
  fault: { message: string };
  /** What `flint serve` warns of, one to a line. */
  warnings: { text: string };
  /** `from` is a save, in base64, for the next run to go on from. */
  restart: { reason?: string; from?: { file: string; paused: boolean } };
}

export type FrameMessage = { [Type in keyof FrameDetails]: { type: Type; detail: FrameDetails[Type] } }[keyof FrameDetails];

export type Emit = <Type extends keyof FrameDetails>(type: Type, detail: FrameDetails[Type]) => void;

/** flint-build.json, which the frame also carries inline. */
export interface Build {
  version: string;
  player: string;
  playerBytes: number;
  /** A hash of each of the game's files, by path. */
  files?: Record<string, string>;
  live?: boolean;
  poster?: string;
  /** The files of the first scene. */
  first?: string[];
  offline?: boolean;
  /** None of the game's files is a sound. */
  silent?: boolean;
}

/** Serves "name" (the id, and the title), "list" (slots, with spaces between), and "read", "write" and "delete" of base64. */
export type Storage = (verb: string, slot: string, text: string) => { value?: string | null; error?: string };

/** Where a TextField's text is on the logical screen, and how it looks. The colours are CSS. */
export interface TextBox {
  x: number;
  y: number;
  width: number;
  height: number;
  screenWidth: number;
  screenHeight: number;
  fontSize: number;
  maxLength: number;
  label: string;
  placeholder: string;
  color: string;
  textColor: string;
  accentColor: string;
}

/** What the player hears from the text input. */
export interface TextListener {
  /** A tap, from the middle of a window of that size. */
  tapped(x: number, y: number, width: number, height: number): void;
  /** The whole text, and how the editing has ended, if it has. */
  typed(text: string, end: "" | "submit" | "cancel" | "leave"): void;
}

/** The player's package typeset describes this and the next three. */
export interface TextStyle {
  family: string;
  language: string;
  size: number;
}

export interface TextRequest {
  text: string;
  style: TextStyle;
  limit: number;
  advances: Record<string, number>;
  kerning: Record<string, number>;
  gap: number;
}

export interface TextRun {
  text: string;
  first: number;
  count: number;
  x: number;
  width: number;
  atlas: boolean;
  left?: number;
  top?: number;
  right?: number;
  bottom?: number;
  rightToLeft?: boolean;
  emoji?: boolean;
}

export interface TextStamp {
  text: string;
  style: TextStyle;
  count: number;
  rightToLeft: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
  outline: number;
  color: number;
}

/** How the player, in Go, sees the frame. */
export interface Host {
  /** JSON. */
  options: string;
  emit(type: string, detailJSON: string): void;
  storage: Storage;
  /** Its values are JSON, and not base64. */
  preferences: Storage;
  textInput: {
    listen(listener: TextListener): void;
    show(boxJSON: string, tapped: boolean): boolean;
    setText(text: string): void;
    hide(): void;
  };
  typesetter: import("./frame/typesetter.js").Typesetter;
  speakers: import("./frame/speakers.js").Speakers;
  attach(receive: (call: Call) => void): void;
}

declare global {
  var flintHost: Host;
  /** From Go's wasm_exec.js, as is `Go`. */
  var fs: { writeSync(fd: number, bytes: Uint8Array): number };
  class Go {
    env: Record<string, string>;
    importObject: WebAssembly.Imports;
    exit(code: number): void;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
}
