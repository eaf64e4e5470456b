/** An event's bracket or standings, inside another site's page. */

import { restoreBracket } from "../events/bracket.js";
import { keepFresh } from "./freshness.js";

keepFresh({ parts: ["view"], everyMs: 30_000, after: restoreBracket });
