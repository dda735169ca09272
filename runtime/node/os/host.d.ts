declare function $niceness(pid: number): number;
declare function $setNiceness(pid: number, niceness: number): number;
declare function $account(user: number): [group: number, name: string, home: string, shell: string] | undefined;
