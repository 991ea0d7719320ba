// Stands in for `awf run`: announces itself under the home in argv[2], and lives until killed.
import { announce } from "@awf/client/coordinator";

const announcement = await announce({ home: process.argv[2], onPoke() {} });
console.log(JSON.stringify(announcement.process));
