// The steps of one position, and what is known of the shortest finish after each.

const LOOKAHEAD_SECONDS = 10;
const LONGEST_LOOKAHEAD_SECONDS = 240;

/**
 * The steps with one set of eliminations. `best` and `bound` are lengths of whole paths, from the puzzle's start.
 * `best` is Infinity while no path is known, and `bound` too if there is none.
 * @typedef {{key: string, step: Step, techniques: string[], best: number, bound: number}} Choice
 */

/**
 * @param {Answer} answer
 * @param {number} depth how many steps led to their position
 * @returns {Choice[]}
 */
function choicesOf({steps, stuck}, depth) {
  return groupBy(steps, moveKey).map(equal => {
    const step = equal.reduce((cheapest, other) => (other.cost ?? 0) < (cheapest.cost ?? 0) ? other : cheapest);
    const best = depth + (step.best ?? Infinity);
    const bound = stuck ? Infinity : depth + (step.bound ?? 1);
    return {key: moveKey(step), step, techniques: equal.map(({technique}) => technique), best, bound};
  });
}

class Analysis {
  /**
   * @param {Game} game
   * @param {GameNode} node
   * @param {() => void} onChange
   */
  constructor(game, node, onChange) {
    this.game = game;
    this.node = node;
    this.onChange = onChange;
    /** @type {Choice[] | undefined} nothing until they are listed */
    this.choices = undefined;
    this.seconds = LOOKAHEAD_SECONDS;
    this.isThinking = false;
  }

  get best() { return Math.min(...(this.choices ?? []).map(({best}) => best)); }
  get bound() { return Math.min(...(this.choices ?? []).map(({bound}) => bound)); }

  get canThinkLonger() {
    return !this.isThinking && this.seconds < LONGEST_LOOKAHEAD_SECONDS &&
           this.choices?.some(({best, bound}) => best !== bound);
  }

  /**
   * The list comes first, as it takes a moment only.
   * @param {AbortSignal} signal
   */
  async run(signal) {
    this.isThinking = true;
    this.onChange();
    try {
      if (!this.choices) this.take(await this.game.ask("steps", this.node, {}, {signal}));
      if (this.choices?.length === 0) return;
      const onEvent = (/** @type {EngineEvent} */ {answer}) => answer && this.take(answer);
      const deadEnds = this.node.ancestry().findLast(node => node.deadEnds)?.deadEnds ?? "none";
      const options = {lookahead: true, "dead-ends": deadEnds, time: this.seconds};
      await this.game.ask("steps", this.node, options, {signal, onEvent});
    } finally {
      this.isThinking = false;
      if (!signal.aborted) this.onChange();
    }
  }

  /** @param {AbortSignal} signal */
  thinkLonger(signal) {
    this.seconds = Math.min(6 * this.seconds, LONGEST_LOOKAHEAD_SECONDS);
    return this.run(signal);
  }

  /**
   * A longer look starts from the dead ends of the last, whose figures still hold.
   * @param {Answer} answer
   */
  take(answer) {
    if (answer.error) throw new Error(answer.error);
    if (answer.dead_ends?.length) this.node.deadEnds = answer.dead_ends.join();
    const known = new Map(this.choices?.map(choice => [choice.key, choice]));
    this.choices = choicesOf(answer, this.node.depth).map(choice => {
      const {best, bound} = known.get(choice.key) ?? choice;
      return {...choice, best: Math.min(best, choice.best), bound: Math.max(bound, choice.bound)};
    });
    this.onChange();
  }

  /** @returns {[string, string]} a headline, and what it rests on */
  verdict() {
    const {best, bound, choices, node: {depth}} = this;
    if (!choices) return this.isThinking ? ["…", "Listing the steps"] : ["No list", "The steps could not be listed"];
    if (choices.length === 0) return ["Stuck", "No step of these rules applies here. Allow more rules."];
    if (bound === Infinity) return ["Stuck", "These rules cannot finish from here. Allow more rules."];
    const needed = `at least ${counted(bound, "step")}`;
    if (best === Infinity && this.isThinking) return ["…", "Looking for a finish"];
    if (best === Infinity) return ["No finish yet", capitalised(needed)];
    const grounds = best === bound ? `Proven shortest${depth > 0 ? " from here" : ""}` : `Best so far; ${needed}`;
    return [counted(best, "step"), depth > 0 ? `${best - depth} to go · ${grounds}` : grounds];
  }
}
