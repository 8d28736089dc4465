// What the player answers the inspector's panel. internal/runtime/inspect describes each field.

export interface Row {
  id: string;
  name: string;
  prefab: string;
  state: string;
}

export interface Component {
  type: string;
  name: string;
  value: any;
  fields: { name: string; doc: string; kind: string }[] | null;
}

export interface View {
  tick: number;
  oldest: number;
  newest: number;
  paused: boolean;
  tab: string;
  matches: number;
  entities: Row[] | null;
  selected: (Row & { components: Component[] | null; links: { relation: string; incoming: boolean; entities: Row[]; count: number }[] | null }) | null;
  systems: { group: string; name: string; micros: number }[] | null;
  events: string[] | null;
  verdict: string;
  story: string[] | null;
}

/** What the parts of the panel need of the whole. */
export interface Panel {
  readonly game: import("../flint").FlintGameElement;
  /** Asks the player for a new view now. */
  refresh(): void;
  /** Notes an edit, which a rewind may take back. */
  edited(what: string, tick: number): void;
  /** Runs an action, shows its error if it fails, and refreshes. */
  act(action: () => Promise<unknown>): Promise<void>;
}
