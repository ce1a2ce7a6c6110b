require("vote")(16)
