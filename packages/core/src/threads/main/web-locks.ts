import type { LockInfo, Question } from '@lb/web';

type LockQuestion = Extract<Question, { kind: 'lock' }>;

interface Claim {
  readonly question: LockQuestion;
  /** Null says that it has ended. */
  readonly tell: (answer: string | null) => void;
}

interface Resource {
  readonly held: Set<Claim>;
  readonly pending: Set<Claim>;
}

const infoOf = ({ question: { clientId, mode, name } }: Claim): LockInfo => ({ clientId, mode, name });

function isFreeFor({ held }: Resource, { question }: Claim): boolean {
  const [first] = held;
  return !first || (question.mode === 'shared' && first.question.mode === 'shared');
}

/** A context's Web Locks: https://w3c.github.io/web-locks/#algorithms. */
export class WebLocks {
  /** By origin and name. */
  private readonly resources = new Map<string, Resource>();

  /** Gives the function that lets the lock go, or leaves its queue. */
  request(question: LockQuestion, tell: Claim['tell']): () => void {
    const key = `${question.origin} ${question.name}`;
    const claim = { question, tell };
    const resource = this.resources.get(key) ?? { held: new Set(), pending: new Set() };
    const { held, pending } = resource;
    this.resources.set(key, resource);
    const robbed = question.how === 'steal' ? [...held] : [];
    for (const each of robbed) held.delete(each);
    if (question.how === 'steal' || (pending.size === 0 && isFreeFor(resource, claim))) held.add(claim);
    else if (question.how === 'wait') pending.add(claim);
    for (const each of robbed) each.tell(null);
    tell(held.has(claim) ? 'granted' : pending.has(claim) ? 'waiting' : null);
    return () => {
      if (held.delete(claim) || pending.delete(claim)) this.advance(key, resource);
    };
  }

  query(origin: string): { held: LockInfo[]; pending: LockInfo[] } {
    const own = [...this.resources].filter(([key]) => key.startsWith(`${origin} `));
    const list = (state: keyof Resource) => own.flatMap(([, resource]) => Array.from(resource[state], infoOf));
    return { held: list('held'), pending: list('pending') };
  }

  private advance(key: string, resource: Resource): void {
    const { held, pending } = resource;
    for (const claim of pending) {
      if (!isFreeFor(resource, claim)) break;
      pending.delete(claim);
      held.add(claim);
      claim.tell('granted');
    }
    if (held.size === 0) this.resources.delete(key);
  }
}
