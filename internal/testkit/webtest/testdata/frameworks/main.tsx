import "flint-game/react";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { createApp } from "vue";
import Page from "./Page.vue";

const src = new URLSearchParams(location.search).get("src") ?? "";

function ReactPage() {
  const [scene, setScene] = useState(""), [paused, setPaused] = useState(true);
  // @ts-expect-error The types know the attributes.
  void (<flint-game loading="soon" />);
  return <>
    <flint-game src={src} scene="hall" seed={7} paused={paused} record onflint-ready={(event) => setScene(event.detail.scene)} />
    <button onClick={() => setPaused(false)}>{scene}</button>
  </>;
}

createRoot(document.getElementById("react")!).render(<ReactPage />);
createApp(Page, { src }).mount("#vue");
