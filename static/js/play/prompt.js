import { share } from "../lib/share.js";
import { isSlow } from "../lib/socket-requests.js";
import { fill, minutesAndSeconds, naming, startingUp, words } from "../lib/words.js";
import { eventPage, nextInEvent, overruled } from "../tournaments/at-table.js";
import { followChoice } from "./following.js";
import { openingPrompt } from "./opening.js";
import { beforeSlowGame, confirmation, onwards, rematch, slowTurn } from "./slow.js";
import { policy } from "./state.js";

/**
 * @typedef {import("./state.js").TableState} TableState
 * @typedef {import("./outbox.js").TableOutbox} TableOutbox
 * @typedef {{label: string, primary?: boolean, message?: Parameters<Send>[0], href?: string, run?: () => void, nextStep?: boolean, repeats?: unknown}} Choice
 * @typedef {{text: string, detail?: string, countdown?: boolean, quiet?: boolean, choices?: Choice[], urgent?: boolean}} Prompt
 */

const ABORT_WARNING_SECONDS = 30;

/**
 * The one thing that the user most needs to know or decide now.
 * @param {TableState} state
 * @param {TableOutbox} outbox
 * @param {import("../board/move-list.js").MoveList} list
 * @param {() => void} render
 * @param {Send} send
 * @returns {Prompt}
 */
export function promptFor(state, outbox, list, render, send) {
  const { table, liveGame } = state;
  if (!table) return { text: gettext("Connecting…"), detail: unsent(outbox) };
  if (!state.connected) {
    const clocks = liveGame?.clocks
      ? gettext("The clocks shown are from before the connection dropped.")
      : "";
    return { text: gettext("Reconnecting…"), detail: unsent(outbox) || clocks, urgent: true };
  }
  if (!liveGame) return (policy.one_game ? aroundTheOneGame : betweenGames)(state, table);
  if (!policy.needs_presence) {
    const toAnswer = liveGame.offer?.by === state.me ? null : offer(state, liveGame);
    const prompt = browsing(state, list) ?? confirmation(state, render) ?? toAnswer;
    return withSending(prompt ?? slowTurn(turn(state, liveGame, render), state, liveGame, send), outbox);
  }
  const prompt = offer(state, liveGame) ?? browsing(state, list) ?? turn(state, liveGame, render);
  prompt.detail ||= overruled();
  return withSending(withAbsence(prompt, state, liveGame), outbox);
}

/** @param {TableOutbox} outbox */
function unsent({ move, offer }) {
  if (!move) return offer ? gettext("Your offer is not sent yet. It is waiting for the connection.") : "";
  const point = move.point === "pass" ? gettext("pass") : move.point;
  return fill(gettext("Your move {move} is waiting to be sent."), { move: point });
}

/**
 * A dead connection takes seconds to notice, and meanwhile nothing may look as if it had arrived.
 * @param {Prompt} prompt
 * @param {TableOutbox} outbox
 * @returns {Prompt}
 */
function withSending(prompt, { move, offer }) {
  if (!isSlow(move ?? offer)) return prompt;
  return {
    ...prompt,
    detail: move ? gettext("Sending your move…") : gettext("Sending your offer…"),
    quiet: true,
  };
}

/**
 * @param {TableState} state
 * @param {TableMessage} table
 * @returns {Prompt}
 */
function betweenGames(state, table) {
  const { game: last, shownGame: game, playedLastGame, mySeat } = state;
  const own = mySeat && table.seats[mySeat];
  const other = mySeat && table.seats[mySeat === "black" ? "white" : "black"];
  /** @type {Choice[]} */
  const choices = [];
  let advice =
    table.seats.black && table.seats.white
      ? gettext("Waiting for the players to start")
      : gettext("Take a seat to play");
  if (own?.ready) {
    advice = other
      ? naming(gettext("Waiting for {name}"), other.username)
      : gettext("Waiting for an opponent");
    choices.push({ label: gettext("Not ready"), nextStep: true, message: { type: "ready", ready: false } });
  } else if (own) {
    advice = other?.ready ? naming(gettext("{name} is ready"), other.username) : gettext("Ready to play?");
    choices.push({
      label: table.rematch ? gettext("Rematch") : gettext("Start"),
      primary: true,
      nextStep: true,
      message: { type: "ready" },
    });
  }
  if (last && (game || playedLastGame)) choices.push(...afterwards(last, table), ...followChoice(state));
  const winner = game?.result?.scored && game.result.winner;
  if (own && winner && game[winner] === own.username && table.computer_level !== null) {
    for (const choice of choices) choice.primary = false;
    choices.push({ label: gettext("Next level"), href: "/ladder/", primary: true });
  }
  if (!game?.result) {
    return { text: advice, detail: gettext("Both players press Start."), choices };
  }
  const reason = words.reasons[game.result.reason];
  const waiting = own?.ready || (other?.ready && other.kind !== "computer");
  return {
    text: headline(game, game.result, table),
    detail: waiting ? `${reason} · ${advice}` : reason,
    choices,
  };
}

/**
 * @param {TableState} state
 * @param {TableMessage} table
 * @returns {Prompt}
 */
function aroundTheOneGame(state, table) {
  const { game } = state;
  // With both seats taken there is a game, whose message has yet to come.
  if (!game?.result)
    return table.seats.black && table.seats.white ? { text: gettext("Connecting…") } : beforeSlowGame(state);
  /** @type {Choice[]} */
  const choices = policy.paired
    ? [{ label: gettext("Back to the tournament"), href: eventPage, primary: true }]
    : [...(state.playedLastGame ? onwards(state) : []), ...rematch(state)];
  // Four buttons fit a phone, so Share may be left to the replay.
  choices.push(...afterwards(game, table).slice(0, 3 - choices.length), ...followChoice(state));
  if (overruled()) return { text: overruled(), detail: nextInEvent(), choices };
  const detail = [words.reasons[game.result.reason], nextInEvent()].filter(Boolean).join(" · ");
  return { text: headline(game, game.result, table), detail, choices };
}

/**
 * @param {GameMessage} game
 * @param {Result} result
 * @param {TableMessage} table
 */
function headline(game, { winner, reason }, table) {
  const opponent = words.opponents[table.computer_level ?? ""];
  if (winner && opponent && !table.one_screen) {
    const sentence = game[winner] === "Computer" ? words.headlines.won : gettext("{name} is beaten!");
    return fill(sentence, { name: opponent });
  }
  if (winner && !table.one_screen) return naming(words.headlines.won, game[winner]);
  return words.headlines[winner ?? words.without_a_winner[reason]];
}

/**
 * The user's clock runs on while the opponent is away, so their own buttons stay.
 * @param {Prompt} prompt
 * @param {TableState} state
 * @param {GameMessage} game
 * @returns {Prompt}
 */
function withAbsence(prompt, state, game) {
  const claimIn = state.myColour ? game.claim_in[state.myColour] : undefined;
  if (claimIn === undefined) return withWait(prompt, state, game);
  const seconds = Math.ceil(state.left(claimIn));
  if (seconds > 0) {
    return {
      ...prompt,
      detail: fill(gettext("Opponent away. You can claim the game in {seconds} s."), { seconds }),
      countdown: true,
    };
  }
  /** @type {Choice[]} */
  const choices = [
    { label: gettext("Claim the win"), primary: true, message: { type: "claim", result: "win" } },
    { label: gettext("Call a draw"), message: { type: "claim", result: "draw" } },
  ];
  return { text: gettext("Your opponent is disconnected"), choices, urgent: true };
}

/**
 * A game that cannot be claimed waits for an absent opponent, and may be aborted after a while.
 * @param {Prompt} prompt
 * @param {TableState} state
 * @param {GameMessage} game
 * @returns {Prompt}
 */
function withWait(prompt, { secondsUntilAbort, table, myColour }, game) {
  const opponent = table?.seats[myColour === "black" ? "white" : "black"];
  if (secondsUntilAbort === Infinity || opponent?.connected !== false || !game.underway) return prompt;
  if (secondsUntilAbort === 0) {
    return { ...prompt, detail: gettext("Opponent away. The game waits, or you may abort it.") };
  }
  const time = minutesAndSeconds(Math.ceil(secondsUntilAbort));
  const detail = fill(gettext("Opponent away. The game waits, and you may abort it in {time}."), { time });
  return { ...prompt, detail, countdown: true };
}

/**
 * @param {TableState} state
 * @param {GameMessage} game
 * @returns {Prompt | null}
 */
function offer(state, { offer }) {
  if (!offer) return null;
  const sentence = {
    undo: gettext("{name} asks for a takeback"),
    draw: gettext("{name} offers a draw"),
    restart: gettext("{name} asks to restart"),
  }[offer.kind];
  const text = naming(sentence, offer.by);
  if (!state.myColour) return { text };
  if (offer.by === state.me) {
    /** @type {Choice} */
    const withdraw = { label: gettext("Withdraw"), message: { type: "withdraw", offer: offer.id } };
    return { text: gettext("Waiting for an answer"), choices: [withdraw] };
  }
  /** @type {Choice[]} */
  const choices = [
    { label: gettext("Accept"), primary: true, message: { type: "answer", offer: offer.id, accept: true } },
    { label: gettext("Decline"), message: { type: "answer", offer: offer.id, accept: false } },
  ];
  return { text, choices, urgent: true };
}

/**
 * @param {TableState} state
 * @param {import("../board/move-list.js").MoveList} list
 * @returns {Prompt | null}
 */
function browsing(state, list) {
  if (list.atEnd) return null;
  return {
    text: gettext("You are looking at an earlier move"),
    detail: state.myTurn ? gettext("It is your turn.") : "",
    choices: [{ label: gettext("Jump to live"), primary: true, run: () => list.goTo(Infinity) }],
  };
}

/**
 * @param {TableState} state
 * @param {GameMessage} game
 * @param {() => void} render
 * @returns {Prompt}
 */
function turn(state, game, render) {
  const prompt = openingPrompt(state, game, render) ?? {
    text: whoseTurn(state, game),
    detail: game.moves.slice(policy.given).at(-1) === "pass" ? gettext("The last move was a pass.") : "",
  };
  if (policy.engine_starting && !state.myTurn) return { ...prompt, detail: startingUp() };
  if (state.hint?.action === null) return { ...prompt, detail: gettext("Looking for a hint…") };
  if (state.hint?.why) return withHint(prompt, state.hint.why, render);
  if (state.warning && !state.advice) {
    const { text, stones, points } = state.warning.explanation;
    const urgent = stones.length + points.length > 0;
    return { ...prompt, detail: fill(gettext("Coach: {advice}"), { advice: text }), urgent };
  }
  if (state.advice) return { ...prompt, detail: advice(state.advice, state.mayUseBoard) };
  const seconds = game.abort_in === null ? Infinity : Math.ceil(state.left(game.abort_in));
  if (policy.paired && game.clock_pause > 0 && seconds < Infinity) {
    const sentence = gettext("The clocks start when both are here. Whoever is not forfeits in {time}.");
    return { ...prompt, detail: fill(sentence, { time: minutesAndSeconds(seconds) }), countdown: true };
  }
  if (seconds > ABORT_WARNING_SECONDS) return prompt;
  const warning = policy.paired
    ? gettext("Without a move, the game is forfeited in {seconds} s.")
    : gettext("Without a move, the game is aborted in {seconds} s.");
  return { ...prompt, detail: fill(warning, { seconds }), countdown: true };
}

/**
 * @param {Prompt} prompt
 * @param {import("../board/explained.js").Explained} why
 * @param {() => void} render
 * @returns {Prompt}
 */
function withHint(prompt, why, render) {
  const run = () => {
    why.steps = (why.steps + 1) % (why.length + 1);
    render();
  };
  const detail = why.steps ? why.text : fill(gettext("Hint: {advice}"), { advice: why.text });
  // A button is kept while its description stays the same, so this one names its line.
  const step = { label: gettext("Step through the line"), run, repeats: why.explanation };
  return { ...prompt, detail, choices: why.length ? [step] : [] };
}

/**
 * @param {GameMessage} game
 * @param {TableMessage} table
 * @returns {Choice[]}
 */
function afterwards({ id, moves }, { size }) {
  const run = () => share(size, moves, `/games/${id}/`);
  return moves.length
    ? [
        { label: gettext("Review"), href: `/games/${id}/#ask` },
        { label: gettext("Share"), run },
      ]
    : [];
}

/**
 * @param {TableState} state
 * @param {GameMessage} game
 */
function whoseTurn({ table, myTurn }, { colour_to_act: colour, to_act: name }) {
  if (table?.one_screen) return colour === "black" ? gettext("Black to move") : gettext("White to move");
  if (myTurn) return gettext("Your turn");
  if (colour && table?.seats[colour]?.kind === "computer") return gettext("The computer is thinking…");
  return naming(gettext("{name} to move"), name ?? "");
}

/**
 * @param {string} action
 * @param {boolean} mayUseBoard
 */
function advice(action, mayUseBoard) {
  const move = action.replace(/.*:/, "");
  if (!mayUseBoard && /^[a-z]\d+$/.test(move)) {
    const sentence = action.startsWith("propose:")
      ? gettext("Hint: offer ten moves, beginning with {move}.")
      : gettext("Hint: add two stones, beginning with {move}.");
    return fill(sentence, { move });
  }
  const sentences = /** @type {Record<string, string | undefined>} */ ({
    pass: gettext("Hint: pass."),
    "choose:black": gettext("Hint: take black."),
    "choose:white": gettext("Hint: take white."),
  });
  return sentences[action] ?? fill(gettext("Hint: {move}."), { move });
}
