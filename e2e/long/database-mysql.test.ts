import { startMysql } from "../support/mariadb";
import { describeOnServer } from "../support/mariadb-suite";

describeOnServer(startMysql);
