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

/** @import { Message } from "../socket.js" */
/** @import { Action, Happening, State } from "../types.js" */

const DOUBLE_TAP_MS = 600;

/** @type {Stage} */
let stage;
/** @type {Connection | undefined} */
let connection;
/** @type {ReturnType<typeof createCoach> | null} */
let coach = null;
let title = "";
let isLeaving = false;
let isComingBack = false;

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (find(id));

/**
 * Brings the page's table to life, in place of any earlier one.
 * @returns {Promise<void>} Once its socket has answered.
 */
export async function openTable() {
  connection?.close();
  connection = undefined;
  title = document.title;
  isLeaving = isComingBack = false;
  const matchId = find("#stage").dataset.match ?? "";
  stage = await Stage.load(send);
  coach = document.getElementById("coach") ? createCoach(stage.game.lessons, matchId) : null;
  wireResigning();
  wireCurtains();
  wireReactions((reaction) => connection?.react(reaction));
  return new Promise((hasAnswered) => {
    /** @param {Message} message */
    const hear = (message) => {
      receive(message);
      hasAnswered();
    };
    connection = new Connection(matchId, hear, () => {
      find("#line-state").textContent = "Connection lost. Reconnecting…";
    });
  });
}

/**
 * @param {Action} action
 * @returns {Promise<boolean>}
 */
async function send(action) {
  const reply = await connection?.act(stage.state?.turn ?? null, action);
  if (reply?.type === "refused" && reply.code !== "not_away") toast(reply.message);
  return reply?.type === "ack";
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
  const root = find("#stage");
  find("#line-state").textContent = "";
  // The server drew this page's buttons for the seat that the viewer had then.
  if (before && state.seat !== before.seat) return location.assign(isLeaving ? "/" : location.href);

  const isPlaying = !hasEnded(state) && ["present", "away"].includes(myStatus(state) ?? "");
  const isMyTurn = state.legal.length > 0;
  set(root, {
    "data-status": state.status,
    "data-seq": state.seq,
    "data-my-turn": isMyTurn,
    "data-at-stake": isPlaying && ["event", "ranked"].includes(root.dataset.kind ?? ""),
  });
  stage.show(state, before?.seq === state.seq - 1 ? before : null);
  if (state.seq !== before?.seq) {
    stage.tell(state.happened);
    coach?.(state);
  }
  showCountdown(state);
  showCurtains(state, before);
  // Once play has begun, leaving would be resigning.
  if (state.view) dialog("#confirm-leave").close("");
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

async function comeBack() {
  if (isComingBack || !stage?.state || hasEnded(stage.state) || myStatus(stage.state) !== "away")
    return;
  isComingBack = true;
  await send({ type: "back" });
  isComingBack = false;
}
addEventListener("click", comeBack);
addEventListener("keydown", comeBack);

function wireResigning() {
  const [resigning, leaving] = [dialog("#confirm-resign"), dialog("#confirm-leave")];
  find("#resign").addEventListener("click", () => {
    const isAtStake = find("#stage").hasAttribute("data-at-stake");
    const question = stage.state?.view || isAtStake ? resigning : leaving;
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
}

// An event's page loads this ahead of time, and opens the table when it is called.
if (document.body.matches(".at-table")) openTable();
