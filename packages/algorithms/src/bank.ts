import { type Declared, type Knowledge, snapshot } from "ringleader/core";

// The computation that both snapshots record: each process pays some money to neighbours of its choice.

const FIRST_BALANCE = 100;

export type Account = { balance: number; transfersLeft: number };
export type Banking = Declared<unknown, { transfers: number }>;

export const bankSnapshot = snapshot({ basic: ["transfer"], balance: FIRST_BALANCE });

export function openAccount({ params }: Knowledge<Banking>): Account {
  return { balance: FIRST_BALANCE, transfersLeft: params.transfers };
}

export const canPay = ({ state, degree }: { state: Account; degree: number }): boolean =>
  state.transfersLeft > 0 && degree > 0;

/** Takes the next transfer out of the account. */
export function withdraw(state: Account): number {
  const amount = 10 * state.transfersLeft--;
  state.balance -= amount;
  return amount;
}
