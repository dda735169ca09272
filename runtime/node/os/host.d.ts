declare function $niceness(pid: number): number;
declare function $setNiceness(pid: number, niceness: number): number;
