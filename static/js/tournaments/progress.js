// Where an event has got to, in words.

import { me } from "../lib/site.js";
import { fill, minutesAndSeconds, naming } from "../lib/words.js";

const DAY_SECONDS = 24 * 3600;

export class Progress {
  #arrivedAt = performance.now();

  /** @param {ProgressMessage} message */
  constructor(message) {
    this.message = message;
  }

  get isOver() {
    return this.message.phase === "finished" || this.message.phase === "cancelled";
  }

  /** The user's pairing, while it has no result. */
  get ownGame() {
    const pairing = this.message.you?.pairing;
    return pairing?.result === null ? pairing : null;
  }

  /** To the start, the next round or an arena's end. A time days away is given by its date instead. */
  get countdown() {
    const { seconds } = this.message;
    if (seconds === null || seconds > DAY_SECONDS) return "";
    const left = Math.max(0, Math.ceil(seconds - (performance.now() - this.#arrivedAt) / 1000));
    const hours = Math.floor(left / 3600);
    return hours ? `${hours}:${minutesAndSeconds(left % 3600).padStart(5, "0")}` : minutesAndSeconds(left);
  }

  /** What the countdown stands beside. */
  get stage() {
    const { phase, system, round, rounds, seconds } = this.message;
    const playing = system === "arena" ? gettext("Time left") : gettext("Round {round} of {rounds}");
    const between = round < rounds && seconds !== null ? gettext("Round {next} begins in") : "";
    const stages = {
      open: this.countdown ? gettext("Starts in") : gettext("Open for entries"),
      playing: this.message.slow ? gettext("All games at once") : playing,
      break: between || gettext("Round {round} is over"),
      paused: gettext("Paused by the organiser"),
      short_of_players: gettext("Waiting for players to come back"),
      finished: gettext("Final standings"),
      cancelled: gettext("Cancelled"),
    };
    return fill(stages[phase], { round, rounds, next: round + 1 });
  }

  get place() {
    const standing = this.message.round ? this.message.you?.standing : null;
    if (!standing) return "";
    return fill(gettext("Rank {rank} · {points} pt"), { rank: standing.rank, points: standing.points });
  }

  /** What happens next, for this user. */
  get next() {
    const { phase, you, actions } = this.message;
    const game = this.ownGame;
    if (phase === "cancelled") return gettext("This tournament was cancelled.");
    if (phase === "finished") return gettext("The tournament is over.");
    if (game && this.message.slow) return gettext("Your games have begun. They are all in My games.");
    if (game) {
      const opponent = (game.opener === me ? game.second : game.opener) ?? "";
      if (game.table) return naming(gettext("You are playing {name}."), opponent);
      return naming(gettext("You play {name} as soon as you are both free."), opponent);
    }
    if (you?.status === "removed") return gettext("An organiser has removed you.");
    if (you?.status === "paused") return gettext("You missed a game, so you are not being paired.");
    if (actions.includes("return")) return gettext("You are not being paired. Come back when you like.");
    if (you?.status === "active") return this.#forPlayer(you);
    if (phase !== "open") {
      return you || actions.includes("join")
        ? this.#waitingFor
        : `${this.#waitingFor} ${gettext("Entries are closed.")}`;
    }
    return actions.includes("start")
      ? gettext("Start when everyone has joined.")
      : gettext("Players can join now.");
  }

  /** @param {OwnPlace} you */
  #forPlayer({ pairing, standing, wants_bye: wantsBye }) {
    const { phase, system } = this.message;
    if (wantsBye) return gettext("You will sit out the next round.");
    if (this.message.slow)
      return phase === "open" ? gettext("You are in. Your games will appear in My games.") : this.#waitingFor;
    if (phase === "open") return gettext("You are in. You will be taken to your board at the start.");
    if (phase !== "playing") return this.#waitingFor;
    if (system === "arena") {
      return standing?.streak
        ? gettext("Looking for your next opponent. Your next game counts double.")
        : gettext("Looking for your next opponent.");
    }
    if (pairing?.second === null) return `${gettext("You have a bye this round.")} ${this.#waitingFor}`;
    return pairing ? this.#waitingFor : gettext("You will be paired in the next round.");
  }

  get #waitingFor() {
    const { phase, unfinished: count, seconds, round, rounds } = this.message;
    if (phase === "paused") return gettext("No new games begin until the organiser resumes.");
    if (phase === "short_of_players") return gettext("It goes on as soon as two players are here.");
    if (phase === "playing")
      return fill(ngettext("{count} game is still going.", "{count} games are still going.", count), {
        count,
      });
    if (round >= rounds) return gettext("All games are over.");
    return seconds === null
      ? gettext("The organiser begins the next round.")
      : gettext("The next round begins shortly.");
  }
}
