// Types for the <flint-game> element that flint.js defines.

/** A scene to load: its id, a file for this page to fetch, a file's text, or the scene itself. */
export type Scene =
  | string
  | { url: string | URL }
  | { text: string; /** Its path in the game, for faults and relative paths. */ file?: string }
  | { entities: unknown[]; [key: string]: unknown };

/** What `flint run --json` prints. */
export interface State {
  tick: number;
  scene: string;
  hash: string;
  entities: { name?: string; prefab?: string; components: Record<string, any> }[];
}

/** The `detail` of each event, by its name without "flint-". */
export interface Details {
  ready: { title: string; scene: string };
  /** Bytes of the player, or files of a scene. */
  progress: { phase: "player" | "scene"; loaded: number; total: number };
  scene: { scene: string; file: string };
  message: { name: string; data: any };
  /** After a fatal error the game has stopped, and every call is rejected. */
  error: { message: string; fatal: boolean };
}

export type FlintEventMap = { [Name in keyof Details as `flint-${Name}`]: CustomEvent<Details[Name]> };

export interface FlintGameElement extends HTMLElement {
  src: string;
  /** Rejected with the cause if the game cannot start. Each restart makes a new promise. */
  readonly ready: Promise<void>;
  /** If this is rejected, the old scene runs on. `reset` discards all that persists. */
  loadScene(scene: Scene, options?: { reset?: boolean }): Promise<void>;
  /** Queues a request for the game's systems. `data` is anything that JSON can hold. */
  send(name: string, data?: unknown): Promise<void>;
  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Runs this many ticks at once, 1 by default, and waits for any scene that they load. */
  step(ticks?: number): Promise<void>;
  state(): Promise<State>;
  /** The values that the game's systems have published. */
  board(): Promise<Record<string, any>>;
  /** Makes any call in the player's table by name. */
  call(name: string, args?: unknown): Promise<any>;
}

declare global {
  interface HTMLElementTagNameMap {
    "flint-game": FlintGameElement;
  }
  interface GlobalEventHandlersEventMap extends FlintEventMap {}
}
