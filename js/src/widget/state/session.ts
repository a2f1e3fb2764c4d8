import { Builder } from "./builder.js";
import { Checker } from "./checker.js";
import { CrawlerSwitches } from "./crawler-switches.js";
import { CurrentFile } from "./current-file.js";
import { Opener } from "./opener.js";
import { Store } from "./store.js";
import { Takeaway } from "./takeaway.js";
import { Tester } from "./tester.js";
import { Traffic } from "./traffic.js";

/** All that one editor holds. Views read it and call its methods; it never touches their DOM. */
export class Session extends Store {
  readonly current = new CurrentFile(this);
  readonly opener = new Opener(this, this.current);
  readonly builder = new Builder(this, this.current);
  readonly checker = new Checker(this, this.current);
  readonly tester = new Tester(this, this.current);
  readonly traffic = new Traffic(this, this.current);
  readonly crawlerSwitches = new CrawlerSwitches(this, this.current);
  readonly takeaway = new Takeaway(this, this.current);

  override clear(): void {
    this.traffic.close();
    super.clear();
  }
}
