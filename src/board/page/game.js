// A puzzle, its rules, and the tree of lines that were played from it. Every grid and step in it came from the engine.

const POST_SECONDS = 5;

/**
 * Steps with equal eliminations lead to the same position, and count as one move.
 * @param {{eliminations: string[]}} step
 */
const moveKey = step => [...step.eliminations].sort().join();

class GameNode {
  /**
   * @param {Grid} grid after the step and the free rules
   * @param {{parent: GameNode, step: Step, drawing: Step}} [move] what led here; `drawing` is the step with its outline
   */
  constructor(grid, move) {
    this.grid = grid;
    this.move = move;
    /** @type {number} */
    this.depth = move ? move.parent.depth + 1 : 0;
    /** @type {GameNode[]} */
    this.children = [];
    /** @type {GameNode | undefined} the child that was last visited */
    this.next = undefined;
    /** What looking ahead from here has found, for the positions after it. */
    this.deadEnds = "";
  }

  get isSolved() { return !this.grid.solved.includes("."); }

  /** @param {{eliminations: string[]}} step */
  childBy(step) { return this.children.find(({move}) => move && moveKey(move.step) === moveKey(step)); }

  /** @returns {GameNode[]} from the root to here */
  ancestry() { return [...this.move?.parent.ancestry() ?? [], this]; }

  /** @returns {GameNode} */
  end() { return this.next?.end() ?? this; }

  /** @returns {GameNode[]} itself and all below it, each before its children */
  subtree() { return [this, ...this.children.flatMap(child => child.subtree())]; }

  /** Makes the line through here the one that is followed. */
  follow() {
    for (const node of this.ancestry()) if (node.move) node.move.parent.next = node;
  }

  remove() {
    if (!this.move) return;
    const {parent} = this.move;
    parent.children = parent.children.filter(child => child !== this);
    parent.next = parent.children[0];
  }
}

class Game {
  /**
   * @param {Engine} engine
   * @param {LineAnswer} start
   * @param {RuleOptions} rules
   */
  constructor(engine, start, rules) {
    this.engine = engine;
    this.start = start;
    /** @type {RuleOptions} */
    this.rules = {...rules, rules: start.short_rules, free: start.short_free};
    this.root = new GameNode(start.grids[0]);
    /** @type {{text: string, findings: string[], problem?: string} | undefined} */
    this.post = undefined;
  }

  /**
   * @param {Engine} engine
   * @param {Puzzle} puzzle
   * @param {RuleOptions} rules
   * @param {AbortSignal} signal
   */
  static async ofPuzzle(engine, puzzle, rules, signal) {
    const start = await engine.about("line", puzzle, rules, {signal});
    if (start.error) throw new Error(start.error);
    return new Game(engine, start, rules);
  }

  /**
   * Checks a post, and lays out its paths as far as they hold. Nothing if the text has no steps.
   * @param {Engine} engine
   * @param {string} text
   * @param {RuleOptions | undefined} rules by default the post's own
   * @param {AbortSignal} signal
   */
  static async ofPost(engine, text, rules, signal) {
    const {answers} = await engine.ask("verify", [], {post: text, free: rules?.free, time: POST_SECONDS}, {signal});
    const paths = answers.filter(path => path.status !== "invalid" &&
                                         (path.steps.length > 0 || path.error_line || path.unread_lines?.length));
    if (paths.length === 0) return undefined;
    const [first] = paths;
    const postsRules = {rules: first.rules.join(), free: first.free.join()};
    const game = await Game.ofPuzzle(engine, first, rules ?? postsRules, signal);
    const setting = (/** @type {PostAnswer} */ path) => [path.puzzle, path.pencil_marks, path.free].join();
    const alike = paths.filter(path => setting(path) === setting(first));
    for (const path of alike) await game.extend(game.root, path.steps, signal);
    const leftOut = paths.length - alike.length;
    const remarks = leftOut > 0 ? [`Left out, as they start elsewhere: ${counted(leftOut, "path")}.`] : [];
    const problem = alike.find(path => path.error)?.error;
    game.post = {text, findings: [...first.findings ?? [], ...remarks], problem};
    return game;
  }

  /**
   * Asks about a position as a puzzle of its own, so lengths in the answer count from there.
   * @template {keyof Answers} Call
   * @param {Call} call
   * @param {GameNode} node
   * @param {object} options
   * @param {Watch} [watch]
   */
  ask(call, node, options, watch) {
    const position = node.move ? {puzzle: this.start.puzzle, pencil_marks: node.grid.marks} : this.start;
    return this.engine.about(call, position, {...this.rules, ...options}, watch);
  }

  /**
   * The steps with their outlines, and the grids between them. A posted step is drawn by its poster's links.
   * @param {GameNode} node
   * @param {Step[]} steps
   * @param {AbortSignal} [signal]
   */
  draw(node, steps, signal) {
    const pictured = steps.map(step => step.picture?.length ? {...step, reasoning: step.picture} : step);
    return this.ask("line", node, {steps: JSON.stringify(pictured)}, {signal});
  }

  /**
   * Adds a line to the tree, as far as it is new, and returns its last position.
   * @param {GameNode} from
   * @param {Step[]} steps
   * @param {AbortSignal} signal
   */
  async extend(from, steps, signal) {
    const line = await this.draw(from, steps, signal);
    return steps.reduce((parent, step, at) => {
      const child = parent.childBy(step) ?? new GameNode(line.grids[at + 1], {parent, step, drawing: line.steps[at]});
      if (!parent.children.includes(child)) parent.children.push(child);
      parent.next ??= child;
      return child;
    }, from);
  }

  /**
   * Plays a move that is known only by name. Nothing if the rules have no such step here.
   * @param {GameNode} node
   * @param {{technique: string, eliminations: string[]}} move
   * @param {AbortSignal} signal
   */
  async replay(node, move, signal) {
    const known = node.childBy(move);
    if (known) return known;
    const {steps} = await this.ask("steps", node, {target: move.eliminations[0]}, {signal});
    const equal = steps.filter(step => moveKey(step) === moveKey(move));
    const step = equal.find(({technique}) => technique === move.technique) ?? equal.at(0);
    return step && this.extend(node, [step], signal);
  }
}
