/** Keys and indexes from some value to one inside it. */
export type Path = (string | number)[];

/** A JSON value with its place in the text. */
export interface Span {
  start: number;
  end: number;
  value: any;
  /** How many values and keys come before it, which is how the player names it. */
  order: number;
  /** An object's members or a list's items. */
  items?: Span[];
  /** For a member of an object. */
  key?: string;
  keyEnd?: number;
  /** Where its key starts, or else its value. */
  head: number;
}

/** What internal/tool/schema says of a value. */
export interface Form {
  name?: string;
  kind: "number" | "boolean" | "text" | "choice" | "color" | "entity" | "arrival" | "ref" | "file" | "point" | "expression" |
    "assignments" | "vars" | "firings" | "components" | "config" | "object" | "list" | "map" | "json";
  doc?: string;
  default?: any;
  words?: string[];
  ref?: string;
  fields?: Form[];
  item?: Form;
  several?: boolean;
}

export interface Forms { components: Form[]; firings: Form[]; config: Form[]; functions: string[] }

export interface Fault { file: string; line: number; column: number; path: string; message: string }

export interface Listing { folder: string; manifest: string; writable: boolean; files: Record<string, string>; code: string }

export type Drafts = Record<string, string | null>;

/** Where the game's files are: the server of 'flint edit', or a built site. */
export interface Backend {
  /** The address of the game's folder. */
  base: URL;
  list(): Promise<Listing>;
  /** A file that does not exist has no bytes. */
  read(path: string): Promise<{ bytes: Uint8Array | null; version: string }>;
  /** Gives the new version, or nothing if the file is no longer at this one. */
  write(path: string, bytes: Uint8Array | null, version: string): Promise<string | undefined>;
  forms(): Promise<Forms>;
  /** A file as the player reads it, such as a map as a scene. */
  convert(path: string, drafts: Drafts): Promise<string>;
  /** Takes the place of saving, where files cannot be written. */
  download?(drafts: Drafts): Promise<void>;
  check?(drafts: Drafts): Promise<{ faults: Fault[] | null; warnings: Fault[] | null }>;
}

export interface Place { file: string; path: Path }

/** A row of the tree: an entity, an include, or the heading of a file's UI. */
export interface Item extends Place {
  type: "entity" | "include" | "ui";
  /** Its place and its includes, which is the same after an edit elsewhere. */
  id: string;
  span: Span;
  name: string;
  /** With the names of its includes and parents in front; "" if it has none. */
  fullName: string;
  /** What stands before the names that it can refer to, the nearest first. */
  scopes: string[];
  /** What stands before its own name. */
  prefix: string;
  parent?: Item;
  depth: number;
  ui: boolean;
  readOnly: boolean;
  /** What its includes add to its place. */
  shift: Point;
  /** Its components, written over its prefab's. */
  components: Record<string, any>;
  drawn?: Drawn;
}

export type Point = [number, number];

/** Where the player has an entity, in the world. */
export interface Drawn {
  index: number;
  at: Point;
  rotation: number;
  /** The pixels of the world in one of its own, which differs from 1 for the UI. */
  scale: number;
  /** Outlines of it and of its prefab's children, from its Transform. */
  boxes: Point[][];
}

/** What a form edits: an object in a file, over what it inherits. */
export interface Subject extends Place {
  own: any;
  inherited: any;
  /** The prefab that `inherited` comes from. */
  prefab?: string;
  readOnly?: boolean;
  item?: Item;
}
