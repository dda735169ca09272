// Signals reach a program through the event loop. None keeps it alive unless it is held.

let receivers: Map<number, (() => void)[]> | undefined;
let source: number | undefined;
let holds: number | undefined;

function deliver(): void {
  for (const receive of receivers!.get($nextSignal(source!)) ?? []) receive();
}

/** Calls a function whenever a signal comes. */
export function receiveSignal(signal: number, receive: () => void): void {
  receivers ??= new Map();
  const fd = $catchSignal(signal);
  if (fd < 0) throw $briefSystemError(fd, "uv_signal_start");
  source = fd;
  receivers.set(signal, [...(receivers.get(signal) ?? []), receive]);
  holdForSignals(0);
}

export function stopReceiving(signal: number, receive: () => void): void {
  const rest = receivers!.get(signal)!.filter((other) => other !== receive);
  receivers!.set(signal, rest);
  if (rest.length === 0) $uncatchSignal(signal);
}

/** Changes the count of reasons to stay alive for a signal. */
export function holdForSignals(change: number): void {
  holds = (holds ?? 0) + change;
  $watch(source!, false, deliver, holds > 0);
}
