// How a relative reference changes one of Node's own URL objects: RFC 3986, section 5.2, with Node's leniencies.

import { isSlashed, type Url } from "./legacy.ts";

function takeAuthority(url: Url, from: Url): void {
  if (from.host !== url.host || from.auth) url.auth = from.auth;
  url.host = from.host;
  url.hostname = from.hostname;
  url.port = from.port;
}

/** A path that is not rooted keeps the ".." segments that lead out of it. */
function removeDots(path: string, isRooted: boolean): string {
  const segments = (path.startsWith("/") ? path.slice(1) : path).split("/");
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === ".." && (isRooted || (kept.length > 0 && kept.at(-1) !== ".."))) kept.pop();
    else if (segment !== ".") kept.push(segment);
  }
  if (segments.at(-1) === "." || segments.at(-1) === "..") kept.push("");
  return (isRooted ? "/" : "") + kept.join("/");
}

function mergePaths(base: string, relative: string): string {
  return relative.startsWith("/") ? relative : base.slice(0, base.lastIndexOf("/") + 1) + relative;
}

/** In a URL such as mailto:a/b, what was parsed as a host is the first segment of the path. */
function resolveHostless(url: Url, relative: Url): void {
  const own = (relative.host ?? "") + (relative.pathname ?? "");
  const merged = relative.protocol ? own : mergePaths((url.host ?? "") + (url.pathname ?? ""), own);
  const path = removeDots(merged, true).slice(merged.startsWith("/") ? 0 : 1);
  const end = $firstOf(path, "/", 0);
  const sign = path.lastIndexOf("@", end);
  if (sign > 0) url.auth = path.slice(0, sign);
  else if (relative.protocol) url.auth = relative.auth;
  url.host = url.hostname = path.slice(sign > 0 ? sign + 1 : 0, end);
  url.port = null;
  url.pathname = path.slice(end) || null;
}

export function resolveParts(url: Url, relative: Url): void {
  url.hash = relative.hash;
  if (relative.slashes && !relative.protocol) {
    Object.assign(url, relative, { protocol: url.protocol });
    if (isSlashed(url.protocol) && url.hostname) url.pathname ||= "/";
    return;
  }
  if (relative.protocol && relative.protocol !== url.protocol) {
    const slashes = isSlashed(relative.protocol) ? url.slashes || relative.slashes : relative.slashes;
    Object.assign(url, relative, { slashes });
    if (isSlashed(url.protocol) && !url.host && url.protocol !== "file:") {
      const segments = (url.pathname ?? "").split("/");
      const first = segments.findIndex((segment) => segment !== "");
      url.host = url.hostname = segments[first] ?? "";
      url.pathname = `/${segments.slice(first < 0 ? segments.length : first + 1).join("/")}`;
    }
    return;
  }
  const hasPath = Boolean(relative.pathname || relative.host);
  if (hasPath || relative.search !== null) {
    url.search = relative.search;
    url.query = relative.query;
  }
  if (!hasPath) return;
  url.slashes ||= relative.slashes;
  if (url.protocol && !isSlashed(url.protocol)) return resolveHostless(url, relative);
  if (relative.host !== null) takeAuthority(url, relative);
  const path = relative.host ? (relative.pathname ?? "/") : mergePaths(url.pathname ?? "", relative.pathname!);
  url.pathname = removeDots(path, path.startsWith("/") || Boolean(url.host)) || null;
}
