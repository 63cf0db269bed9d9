// The API's JSON as far as the page reads it, and what it uses of the viewer's scripts.

interface Step {
  technique: string;
  eliminations: string[];
  follow_up: number;
  remaining: number;
  cost: number | null;
  reasoning: object[];
  best?: number | null;
  bound?: number;
  picture?: object[];
  lines?: object[];
}

interface Grid { marks: string; solved: string }
interface Puzzle { puzzle: string; pencil_marks?: string; name?: string }
interface RuleOptions { rules: string; free: string; "max-cost"?: string }

interface Answer extends Puzzle {
  rules: string[];
  free: string[];
  steps: Step[];
  stuck?: boolean;
  dead_ends?: string[];
  status?: string;
  error?: string;
  error_code?: string;
}

interface LineAnswer extends Answer {
  short_rules: string;
  short_free: string;
  solution: string;
  start: Grid;
  grids: Grid[];
  clashes?: string[];
  wrong_cells?: string[];
}

interface PathAnswer extends Answer {
  length: number | null;
  lower_bound: number;
  hardest: number;
  scale: string;
  max_cost?: number;
  minimize?: string;
  suggested_rules?: string[];
  suggested_max_cost?: number;
}

interface PostAnswer extends PathAnswer { findings?: string[]; error_line?: number | null; unread_lines?: number[] }
interface TradeoffAnswer extends PathAnswer { front?: PathAnswer[]; caps?: {max_cost: number; lower_bound: number}[] }
interface RuleAnswer { name: string; summary: string; least_cap: number | null; most_cap: number | null }

interface ResultRow extends Puzzle {
  short_rules?: string;
  short_free?: string;
  status?: string;
  length?: number | null;
  lower_bound?: number;
  seconds?: number;
  total?: number;
}

interface Answers {
  line: LineAnswer;
  query: ResultRow;
  rules: RuleAnswer;
  show: PathAnswer;
  solve: PathAnswer;
  steps: Answer;
  tradeoff: TradeoffAnswer;
  verify: PostAnswer;
}

interface Reply<Item> { answers: Item[]; messages: string[]; error?: string }
interface EngineEvent { answer?: Answer; progress?: {text: string; best: number | null}; response?: Reply<never> }
interface Watch { signal?: AbortSignal; onEvent?: (event: EngineEvent) => void }
interface Host { send(request: string, onLine: (line: string) => void, signal?: AbortSignal): Promise<void> }

interface Cell { row: number; column: number }
interface Point { x: number; y: number }
interface Mark { shape: string; label: string }
interface Link { text: string }

declare const CELL: number;
declare const MARK_RADIUS: number;
declare const NINE: number[];
declare const CELLS: Cell[];
declare const CLASH: object;
declare function byId(id: string): HTMLElement;
declare function clamp(value: number, most: number): number;
declare function counted(count: number, noun: string): string;
declare function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][];
declare function addElement<Tag extends keyof HTMLElementTagNameMap>(
    parent: Element, tag: Tag, text?: string | number,
    properties?: Partial<HTMLElementTagNameMap[Tag]>): HTMLElementTagNameMap[Tag];
declare function addShape(parent: Element, tag: string, attributes: object, text?: string): SVGElement;
declare function scrollWithin(box: Element, element: Element): void;
declare function openCandidates(grid: Grid): string[];
declare function markCentre(candidate: string): Point;
declare function areaMarks(variables: string[], style: object): Mark[];
declare function drawGrid(svg: Element, grid: Grid, givens: string, marks: Mark[]): void;
declare function drawLegend(list: Element, marks: Mark[]): void;
declare function drawFront(svg: Element, front: object, current: number, open: (path: number) => void): void;
declare class StepView {
  constructor(path: {steps: Step[]; grids: Grid[]}, index: number, goToLink: (link: number) => void);
  conclusion: number;
  last: number;
  opening: number;
  reasoning: {mark(link: number): void};
  sceneAt(link: number): Mark[];
  nameOf(link: number): string;
}
