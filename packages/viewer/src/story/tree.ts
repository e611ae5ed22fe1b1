// All the histories that a user has made of one recording.
import type { Verdict } from "ringleader/core";
import { sameValue } from "ringleader/internal/core";
import { BranchHistory, type Turn } from "./branch.js";
import type { History } from "./history.js";

/** A turn as it is kept. It never changes, so two tabs cannot write over each other's. */
export interface SavedTurn {
  readonly id: string;
  /** The turn that it goes on from; absent for the recording. */
  readonly parent?: string;
  readonly madeAt: number;
  readonly turn: Turn;
  /** What came of it, so that it can be listed without being run. */
  readonly length: number;
  readonly verdict: Verdict;
}

export interface TurnStore {
  load(): SavedTurn[];
  save(turn: SavedTurn): void;
  remove(turn: SavedTurn): void;
}

export interface TreeNode {
  readonly history: History;
  /** Absent for the recording. */
  readonly saved?: SavedTurn;
  readonly branch: Branch;
}

/** A chain of turns, each made at the end of the one before. The recording is branch 0. */
export interface Branch {
  readonly number: number;
  /** The branch that it leaves, and the position at which it does. */
  readonly parent?: Branch;
  readonly fork: number;
  readonly nodes: TreeNode[];
}

export const tipOf = ({ nodes }: Branch): TreeNode => nodes[nodes.length - 1];

export class Tree {
  readonly root: TreeNode;
  branches: Branch[] = [{ number: 0, fork: 0, nodes: [] }];
  private readonly nodes = new Map<string | undefined, TreeNode>();

  constructor(
    recorded: History,
    private readonly store: TurnStore,
  ) {
    this.root = this.attach({ history: recorded, branch: this.branches[0] });
    for (const saved of store.load().sort((one, other) => one.madeAt - other.madeAt)) {
      const parent = this.nodes.get(saved.parent);
      if (parent) this.grow(parent, new BranchHistory(parent.history, saved.turn), saved);
    }
  }

  find(id: string | undefined): TreeNode | undefined {
    return this.nodes.get(id);
  }

  /** A turn that was made before leads to the branch that it made then. */
  turn(parent: TreeNode, turn: Turn): TreeNode {
    const isSame = (saved?: SavedTurn): boolean =>
      saved?.parent === parent.saved?.id && sameValue(saved?.turn, JSON.parse(JSON.stringify(turn)));
    const known = [...this.nodes.values()].find(({ saved }) => isSame(saved));
    if (known) return known;
    const history = new BranchHistory(parent.history, turn);
    const saved: SavedTurn = {
      id: Math.random().toString(36).slice(2, 10),
      parent: parent.saved?.id,
      madeAt: Math.max(Date.now(), ...Array.from(this.nodes.values(), (node) => (node.saved?.madeAt ?? 0) + 1)),
      turn: JSON.parse(JSON.stringify(turn)),
      length: history.length,
      verdict: history.recording.result.verdict,
    };
    this.store.save(saved);
    return this.grow(parent, history, saved);
  }

  /** Whether no other branch goes on from it. */
  isLeaf(branch: Branch): boolean {
    const leaves = ({ parent, nodes }: Branch): boolean =>
      parent === branch || this.nodes.get(nodes[0].saved?.parent)?.branch === branch;
    return !this.branches.some(leaves);
  }

  remove(leaf: Branch): void {
    this.branches = this.branches.filter((branch) => branch !== leaf);
    for (const { saved } of leaf.nodes) {
      this.nodes.delete(saved?.id);
      if (saved) this.store.remove(saved);
    }
  }

  private grow(parent: TreeNode, history: History, saved: SavedTurn): TreeNode {
    const { position } = saved.turn;
    let { branch } = parent;
    if (parent !== tipOf(branch) || position !== parent.saved?.length) {
      while (branch.parent && position <= branch.fork) branch = branch.parent;
      branch = { number: (this.branches.at(-1)?.number ?? 0) + 1, parent: branch, fork: position, nodes: [] };
      this.branches.push(branch);
    }
    return this.attach({ history, saved, branch });
  }

  private attach(node: TreeNode): TreeNode {
    node.branch.nodes.push(node);
    this.nodes.set(node.saved?.id, node);
    return node;
  }
}
