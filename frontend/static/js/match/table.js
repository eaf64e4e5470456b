/** The page on which a match is played or watched. */

import { find, set } from "../dom.js";
import { play } from "../sound.js";
import { toast } from "../toast.js";
import { createCoach } from "./coach.js";
import { Connection } from "./connection.js";
import { showCountdown } from "./countdown.js";
import { hasEnded, myStatus, showCurtains, showResult, wireCurtains } from "./curtains.js";
import { clearLog } from "./log.js";
import { showReaction, wireReactions } from "./reactions.js";
import { Stage } from "./stage.js";

/** @import { Message } from "../line.js" */
/** @import { Action, Happening, State } from "../types.js" */

const DOUBLE_TAP_MS = 600;

const root = find("#stage");
const { match: matchId = "", kind } = root.dataset;
const title = document.title;
let isLeaving = false;
const stage = await Stage.load(send);
const coach = document.getElementById("coach") ? createCoach(stage.game.lessons, matchId) : null;
const connection = new Connection(matchId, receive, () => {
  find("#line-state").textContent = "Connection lost. Reconnecting…";
});

/**
 * @param {Action} action
 * @returns {Promise<boolean>}
 */
async function send(action) {
  const reply = await connection.act(stage.state?.turn ?? null, action);
  if (reply.type === "refused" && reply.code !== "not_away") toast(reply.message);
  return reply.type === "ack";
}

/** @param {Message} message */
function receive(message) {
  const isMine = message.seat === stage.state?.seat;
  switch (message.type) {
    case "state":
      return show(/** @type {State} */ (/** @type {unknown} */ (message)));
    case "recent":
      clearLog();
      // Whoever took a seat earlier may have moved or left since, and it now has another name.
      return stage.tell(
        message.happened.filter((/** @type {Happening} */ { type }) => type !== "joined"),
      );
    case "presence":
      return stage.showConnected(message.connected);
    case "reaction":
      return showReaction(
        { seat: message.seat, name: stage.name(message.seat), isMine },
        message.reaction,
      );
    case "rematch":
      return stage.state?.seat && !isMine && showResult(true);
    case "refused":
      return toast(message.message);
  }
}

/** @param {State} state */
function show(state) {
  const before = stage.state;
  find("#line-state").textContent = "";
  // The server drew this page's buttons for the seat that the viewer had then.
  if (before && state.seat !== before.seat) return location.assign(isLeaving ? "/" : location.href);

  const isPlaying = !hasEnded(state) && ["present", "away"].includes(myStatus(state) ?? "");
  const isMyTurn = state.legal.length > 0;
  set(root, {
    "data-status": state.status,
    "data-seq": state.seq,
    "data-my-turn": isMyTurn,
    "data-at-stake": isPlaying && (kind === "event" || kind === "ranked"),
  });
  stage.show(state, before?.seq === state.seq - 1 ? before : null);
  if (state.seq !== before?.seq) {
    stage.tell(state.happened);
    coach?.(state);
  }
  showCountdown(state);
  showCurtains(state, before);
  // Once play has begun, leaving would be resigning.
  if (state.view) leaving.close("");
  find("#resign").hidden = !isPlaying;
  find("#resign span").textContent = state.view ? "Resign" : "Leave";
  document.title = `${whoseTurn(state)}${title}`;
  if (isMyTurn && !before?.legal.length && document.hidden) play([{ hz: 880, ms: 200 }]);
}

/** @param {State} state */
function whoseTurn({ legal, asked, status }) {
  if (legal.length) return "● Your turn · ";
  return status === "playing" && asked.length === 1 ? `${stage.name(asked[0])}’s turn · ` : "";
}

let isComingBack = false;
async function comeBack() {
  if (isComingBack || !stage.state || hasEnded(stage.state) || myStatus(stage.state) !== "away")
    return;
  isComingBack = true;
  await send({ type: "back" });
  isComingBack = false;
}
addEventListener("click", comeBack);
addEventListener("keydown", comeBack);

const resigning = /** @type {HTMLDialogElement} */ (find("#confirm-resign"));
const leaving = /** @type {HTMLDialogElement} */ (find("#confirm-leave"));
find("#resign").addEventListener("click", () => {
  const question = stage.state?.view || root.hasAttribute("data-at-stake") ? resigning : leaving;
  // The second half of a double tap must not answer it.
  const yes = find(".danger", question);
  yes.style.pointerEvents = "none";
  setTimeout(() => yes.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
  question.returnValue = "";
  question.showModal();
});
resigning.addEventListener("close", () => resigning.returnValue && send({ type: "resign" }));
leaving.addEventListener("close", () => {
  isLeaving = Boolean(leaving.returnValue);
  if (isLeaving) send({ type: "resign" });
});

wireCurtains();
wireReactions((reaction) => connection.react(reaction));
