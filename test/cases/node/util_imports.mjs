import util, { format, inspect, promisify, TextEncoder as Encoder, types } from "node:util";
import { isDate } from "util/types";
import { Buffer as Imported, constants } from "node:buffer";
import assert, { strictEqual } from "node:assert/strict";
import { fileURLToPath, URL as Address } from "url";
import { stringify } from "node:querystring";
import { StringDecoder } from "string_decoder";
import { Console, log } from "node:console";
import * as own from "./support_trials.cjs";

strictEqual(util.inspect, inspect);
assert(Imported === Buffer && Address === URL && Encoder === TextEncoder && types.isDate === isDate);
log(format("%d%%", 5), typeof promisify, constants.MAX_LENGTH, stringify({ a: 1 }), new StringDecoder("hex").end(Buffer.of(1)), Console.name);
log(fileURLToPath(import.meta.url).endsWith("/util_imports.mjs"), types.isModuleNamespaceObject(own));
