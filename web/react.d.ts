// Types for <flint-game> in React 19's JSX. Import "flint-game/react".

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { FlintEventMap, FlintGameAttributes, FlintGameElement } from "./flint.js";

export type * from "./flint.js";

type Listeners = { [Name in keyof FlintEventMap as `on${Name}`]?: (event: FlintEventMap[Name]) => void };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "flint-game": DetailedHTMLProps<HTMLAttributes<FlintGameElement>, FlintGameElement> & FlintGameAttributes & Listeners;
    }
  }
}
