# R's dbscan package. It counts from 1, and so calls noise 0.

metrics <- c(manhattan = "manhattan", cityblock = "manhattan", l1 = "manhattan", chebyshev = "maximum")
numbers <- function(values) vapply(values, as.numeric, 0)

fit <- function(request) {
  samples <- do.call(rbind, lapply(request$samples, numbers))
  data <- switch(request$metric,
    euclidean = , l2 = samples,
    precomputed = as.dist(samples),
    dist(samples, metrics[[request$metric]])
  )
  eps <- as.numeric(request$eps)
  weights <- if (!is.null(request$sample_weight)) numbers(request$sample_weight)
  labels <- function(...) dbscan::dbscan(data, eps, request$min_samples, weights, ...)$cluster - 1L
  # is.corepoint takes no weights. Without border points, whatever is not noise is core.
  list(labels = I(labels()), core_sample_indices = I(which(labels(borderPoints = FALSE) >= 0L) - 1L))
}

answer <- function(request) {
  if (request$op != "dbscan") {
    return(list(unsupported = "this adapter has only DBSCAN"))
  }
  tryCatch(fit(request), error = function(error) list(error = conditionMessage(error)))
}

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1, encoding = "UTF-8"))) {
  request <- jsonlite::parse_json(line)
  reply <- c(list(id = request$id), answer(request))
  writeLines(jsonlite::toJSON(reply, auto_unbox = TRUE), useBytes = TRUE)
  flush(stdout())
}
