/** Adds the port to those that have answered, and says whether that makes them a majority. A duplicate counts once. */
export function makesMajority(answered: number[], port: number, voters: number): boolean {
  if (answered.includes(port)) return false;
  // In order, so that a search sees the same state whichever answer came first.
  answered.splice(answered.findLastIndex((other) => other < port) + 1, 0, port);
  return answered.length === Math.floor(voters / 2) + 1;
}
