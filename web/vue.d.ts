// Types for <flint-game> in Vue 3's templates. Import "flint-game/vue".

import type { HTMLAttributes, PublicProps } from "vue";
import type { Details, FlintGameAttributes, FlintGameElement } from "./flint.js";

export type * from "./flint.js";

type Listeners = { [Name in keyof Details as `onFlint${Capitalize<Name>}`]?: (event: CustomEvent<Details[Name]>) => void };

declare module "vue" {
  interface GlobalComponents {
    "flint-game": new () => FlintGameElement & { $props: HTMLAttributes & PublicProps & FlintGameAttributes & Listeners };
  }
}
