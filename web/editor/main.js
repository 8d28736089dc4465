import { openEditor } from "./layout.js";
import { Server } from "./server.js";
import { Site } from "./site.js";

const { listing } = document.body.dataset;
openEditor(document.body, listing ? new Site(listing) : new Server()).catch(({ message }) => document.body.replaceChildren(message));
