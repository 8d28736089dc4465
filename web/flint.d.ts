// Types for the <flint-game> element that flint.js defines.

/** A scene to load: its id, a file for this page to fetch, a file's text, or the scene itself. */
export type Scene =
  | string
  | { url: string | URL }
  | { text: string; /** Its path in the game, for faults and relative paths. */ file?: string }
  | { entities: unknown[]; [key: string]: unknown };

/** A save or a recording. */
export type FileData = Blob | ArrayBuffer | Uint8Array;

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
  /** The whole board, and the names on it that are new, changed or gone. */
  board: { values: Record<string, any>; changed: string[] };
  /** A replay has ended. `diverged` is the tick at which it was seen to differ. */
  replay: { matches: boolean; ticks: number; diverged?: number; message: string };
  /** After a fatal error the game has stopped, and every call is rejected. */
  error: { message: string; fatal: boolean };
}

export type FlintEventMap = { [Name in keyof Details as `flint-${Name}`]: CustomEvent<Details[Name]> };

/** What a framework may set. */
export interface FlintGameAttributes {
  src?: string;
  scene?: string;
  seed?: number | string;
  paused?: boolean;
  muted?: boolean;
  record?: boolean | "" | "exact";
  loading?: "eager" | "lazy" | "click";
  poster?: string;
  /** The language of the game's text, such as "pt-BR", ahead of the browser's. */
  lang?: string;
}

export interface FlintGameElement extends HTMLElement {
  /** These reflect the attributes. `paused` is the attribute alone, which `pause()` leaves as it is. */
  src: string;
  scene: string;
  seed: string;
  paused: boolean;
  muted: boolean;
  loading: string;
  poster: string;
  /** Rejected with the cause if the game cannot start. Each restart makes a new promise. */
  readonly ready: Promise<void>;
  /** If this is rejected, the old scene runs on. `reset` discards all that persists. */
  loadScene(scene: Scene, options?: { reset?: boolean }): Promise<void>;
  /** Queues a request for the game's systems. `data` is anything that JSON can hold. */
  send(name: string, data?: unknown): Promise<void>;
  /** Starts the game again, as after a failed download, and gives the new `ready`. */
  restart(): Promise<void>;
  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Runs this many ticks at once, 1 by default, and waits for any scene that they load. */
  step(ticks?: number): Promise<void>;
  state(): Promise<State>;
  /** The values that the game's systems have published. */
  board(): Promise<Record<string, any>>;
  /** Saves the game in a slot of the browser's storage, "auto" by default. If this is rejected, the slot is as it was. */
  save(slot?: string): Promise<void>;
  /** Goes on from a slot, or from what `exportSave` gave. If this is rejected, the game runs on. */
  load(from?: string | FileData): Promise<void>;
  /** The slots that hold a save. */
  saves(): Promise<string[]>;
  deleteSave(slot?: string): Promise<void>;
  /** The game as a save, for storage of your own. */
  exportSave(): Promise<Blob>;
  /**
   * Begins a recording at the present state, in place of any other. The attribute `record` covers the whole run.
   * With `exact`, or `record="exact"`, it checks the whole state after every tick.
   * Setting this property sets the attribute, and leaves the method.
   */
  get record(): (options?: { exact?: boolean }) => Promise<void>;
  set record(value: boolean | "" | "exact" | ((options?: { exact?: boolean }) => Promise<void>));
  /** The recording so far. It goes on, unless `stop` is set. */
  recording(options?: { stop?: boolean }): Promise<Blob>;
  downloadRecording(name?: string, options?: { stop?: boolean }): Promise<void>;
  /** Replaces the game's state and begins to play a recording. `flint-replay` tells how that ended. */
  replay(recording: FileData): Promise<void>;
  /** Opens or closes the inspector. Its panel is fetched the first time. */
  inspect(open?: boolean): Promise<void>;
  /** Makes any call in the player's table by name. */
  call(name: string, args?: unknown): Promise<any>;
}

declare global {
  interface HTMLElementTagNameMap {
    "flint-game": FlintGameElement;
  }
  interface GlobalEventHandlersEventMap extends FlintEventMap {}
}
