/** What a page without the site around it does. It shows no player's notices. */

import "../events/countdown.js";
import { followChanges } from "../live.js";
import { keepTimesLocal } from "../local-time.js";

keepTimesLocal();
followChanges();
