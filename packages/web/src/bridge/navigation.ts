/** A history entry as the Navigation API sees it. */
export interface NavigationEntry {
  readonly url: string;
  /** Names its place, and stays when the entry is replaced. */
  readonly key: number;
  readonly id: number;
  /** Serialized by the guest. */
  readonly state: string | null;
  readonly isSameDocument: boolean;
}

/** A navigation that is about to be made. */
export interface NavigationPlan {
  readonly type: 'push' | 'replace' | 'reload' | 'traverse';
  readonly url: string;
  /** That of the entry that a traversal goes to. */
  readonly key?: number;
  readonly isSameDocument: boolean;
  readonly canIntercept: boolean;
  readonly isHashChange: boolean;
  readonly download?: string;
}

export interface NavigationVerdict {
  readonly outcome: 'proceed' | 'cancel' | 'intercept';
  /** For the entry that it leads to. */
  readonly state: string | null;
}
