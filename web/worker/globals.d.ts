/** What a build keeps for use with no network: a hash of each file, by path. */
declare const FLINT_OFFLINE: { version: string; files: Record<string, string> };
