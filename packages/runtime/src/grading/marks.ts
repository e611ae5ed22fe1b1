import type { Recording } from "../recording/recording.js";
import type { CheckOptions } from "../search/options.js";

type NotForGrading = "threads" | "record" | "onProgress" | "queue" | "onQueue" | "pool" | "keepNetwork" | "seed";

export interface GradeOptions extends Omit<CheckOptions, NotForGrading> {
  /** 1 by default, so that grading again gives the same marks. */
  readonly seed?: number;
  /** False promises the ids 1 to n in the large runs. */
  readonly gaps?: boolean;
  /** The time for each submission. By default 60, or 20 times what the reference took if that is more. */
  readonly maxSeconds?: number;
  /** How many are graded at a time. By default one a core. */
  readonly jobs?: number;
  /** Called as each is marked, in no fixed order. */
  readonly onMark?: (mark: Mark, of: number) => void;
}

export interface Mark {
  /** Its path within the folder, with `/` between the parts. */
  readonly file: string;
  readonly pass: boolean;
  readonly reason: string;
  /** The execution that fails, if there is one to show. Not enumerable. */
  readonly recording?: Recording | undefined;
}

/** What grading came to, as JSON. */
export interface Grades {
  readonly reference: string;
  readonly seed: number;
  /** What each submission had to pass, in sentences. */
  readonly coverage: readonly string[];
  /** In order of file name. */
  readonly marks: readonly Mark[];
  /** The folder's other files, which got no mark. */
  readonly skipped: readonly string[];
}
