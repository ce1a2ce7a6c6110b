require("vote")(2)
