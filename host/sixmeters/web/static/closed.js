import { render } from "./dom.js";
import { curtain } from "./link.js";

render(document.getElementById("page"), curtain("revoked"));
