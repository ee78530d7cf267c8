# Rscript peers.R FUNCTION FILE N prints the best time in seconds.
# The file holds doubles: N responses, N event flags, and then the columns.
arguments <- commandArgs(trailingOnly = TRUE)
values <- readBin(arguments[2], "double", file.size(arguments[2]) / 8)
values <- matrix(values, nrow = as.integer(arguments[3]))
y <- values[, 1]
X <- values[, -(1:2)]
columns <- lapply(seq_len(ncol(X)), function(j) X[, j, drop = FALSE])

prepare <- list(
  kendall = function() {
    vectors <- lapply(columns, drop)
    function() for (x in vectors) pcaPP::cor.fk(x, y)
  },
  cox = function() {
    outcome <- survival::Surv(y, values[, 2])
    control <- survival::coxph.control()
    function() {
      for (x in columns) {
        survival::coxph.fit(x, outcome, NULL, NULL, 0, control, NULL, "efron", NULL, resid = FALSE)
      }
    }
  },
  lasso = function() {
    loadNamespace("glmnet")
    function() glmnet::cv.glmnet(X, y, nfolds = 5)
  }
)
run <- prepare[[arguments[1]]]()
cat(min(replicate(3, system.time(run())[["elapsed"]])))
