// The terminal and the web page share this file, so it may import nothing from Node.
import { childrenAround, splitQualified } from "@awf/core/internal";

export { childrenAround, splitQualified };

/** The members that belong to the run's own workflow, and not to a child workflow. */
export function ownMembers<Member>(
  members: readonly Member[],
  nameOf: (member: Member) => string,
): Member[] {
  return members.filter((member) => splitQualified(nameOf(member)).child === undefined);
}

/** The things, such as agents, that belong to the run's own workflow or to one child workflow. */
export interface ChildGroup<Member> {
  /** The child's full key, such as `auth/tests`. Absent for the run's own workflow. */
  readonly child?: string;
  /** How deeply the child is nested: 0 for the run's own workflow. */
  readonly depth: number;
  readonly members: readonly Member[];
}

/**
 * The run's own group, and then each child's followed by those of its children, in order of first
 * mention. A child that only calls others has a group with no members.
 */
export function groupByChild<Member>(
  members: readonly Member[],
  nameOf: (member: Member) => string,
): ChildGroup<Member>[] {
  const nodes = new Map<string | undefined, { members: Member[]; children: string[] }>();
  function nodeOf(child: string | undefined) {
    const known = nodes.get(child);
    if (known) return known;
    const node = { members: [] as Member[], children: [] as string[] };
    nodes.set(child, node);
    if (child !== undefined) nodeOf(splitQualified(child).child).children.push(child);
    return node;
  }
  for (const member of members) nodeOf(splitQualified(nameOf(member)).child).members.push(member);

  function groupsFrom(child: string | undefined, depth: number): ChildGroup<Member>[] {
    const { members, children } = nodeOf(child);
    return [
      { child, depth, members },
      ...children.flatMap((inner) => groupsFrom(inner, depth + 1)),
    ];
  }
  return groupsFrom(undefined, 0);
}
