/** One value for each port of the process. */
export const byPort = <Value>({ degree }: { readonly degree: number }, value: Value): Value[] =>
  new Array<Value>(degree).fill(value);

export const allPorts = ({ degree }: { readonly degree: number }): number[] =>
  Array.from({ length: degree }, (_, port) => port);
