# R's hclust, cut by its cutree.

linkages <- c(ward = "ward.D2", complete = "complete", average = "average", single = "single")
metrics <- c(
  euclidean = "euclidean", l2 = "euclidean", chebyshev = "maximum", jaccard = "binary",
  manhattan = "manhattan", cityblock = "manhattan", l1 = "manhattan"
)

fit <- function(request) {
  rows <- lapply(request$samples, function(row) vapply(row, as.numeric, 0))
  samples <- matrix(as.numeric(unlist(rows)), nrow = length(rows), byrow = TRUE)
  apart <- if (request$metric == "precomputed") {
    as.dist(samples)
  } else {
    dist(samples, metrics[[request$metric]])
  }
  tree <- hclust(apart, linkages[[request$linkage]])
  list(tree = tree, labels = cutree(tree, request$n_clusters, request$distance_threshold))
}

answer <- function(request) {
  if (request$op != "agglomerative" || !is.null(request$connectivity)) {
    return(list(unsupported = "hclust only clusters, and without a graph"))
  }
  if (!request$metric %in% c(names(metrics), "precomputed")) {
    return(list(unsupported = paste("dist has no metric", request$metric)))
  }
  fitted <- tryCatch(fit(request), error = identity)
  if (inherits(fitted, "error")) {
    return(list(error = conditionMessage(fitted)))
  }
  # In `merge`, -i is the i-th sample and +k the node of the k-th row, both counted from 1.
  merge <- fitted$tree$merge
  heights <- fitted$tree$height
  # jsonlite stops at 15 digits, and a double needs 17.
  digits <- ifelse(is.finite(heights), sprintf("%.17g", heights), "null")
  list(
    children = ifelse(merge < 0L, -merge - 1L, merge + nrow(merge)),
    distances = structure(paste0("[", paste(digits, collapse = ","), "]"), class = "json"),
    labels = I(unname(fitted$labels) - 1L),
    n_clusters = length(unique(fitted$labels))
  )
}

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1, encoding = "UTF-8"))) {
  request <- jsonlite::parse_json(line)
  reply <- c(list(id = request$id), answer(request))
  writeLines(jsonlite::toJSON(reply, auto_unbox = TRUE, json_verbatim = TRUE), useBytes = TRUE)
  flush(stdout())
}
