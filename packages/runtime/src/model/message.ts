/** Plain data with a `type`. */
export interface Message {
  readonly type: string;
}
