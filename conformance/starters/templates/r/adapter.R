# Connects your port to `lodestar-ref check`. Only `cluster` needs changing.

# Your port rejects the input. Any other error is a crash.
refuse <- function(why) stop(errorCondition(why, class = "refusal"))

# Your port lacks the feature.
unsupported <- function(why) stop(errorCondition(why, class = "unsupported"))

# `request` is a list, in which what is absent is NULL:
#   samples             a matrix of doubles, a sample a row; can be empty, or hold NaN and Inf
#   linkage, metric     strings
#   n_clusters          can be out of range; absent when there is a threshold
#   distance_threshold
#   connectivity        a two-column matrix of edges, in the graph suite
#   compute_full_tree
# Return list(children, distances, labels, n_clusters), by those names. Row k of the two-column
# matrix `children` creates node n + k, at height k of `distances`. Samples, rows, nodes and labels
# all count from 0.
cluster <- function(request) {
  # FILL IN: call your port and return its answer, or call refuse("why").
  unsupported("cluster is not filled in")
}

as_matrix <- function(rows) {
  if (length(unique(lengths(rows))) > 1) unsupported("a matrix cannot hold ragged rows")
  # Value by value, because unlist() would turn numbers beside a "NaN" into short strings.
  values <- vapply(unlist(rows, recursive = FALSE), as.numeric, 0)
  matrix(values, nrow = length(rows), ncol = max(0, lengths(rows)), byrow = TRUE)
}

# jsonlite stops at 15 digits, and a double needs 17.
exact_json <- function(values) {
  digits <- ifelse(is.finite(values), sprintf("%.16e", as.numeric(values)), "null")
  structure(paste0("[", paste(digits, collapse = ","), "]"), class = "json")
}

answer <- function(request) {
  if (request$op != "agglomerative") unsupported("this adapter only clusters")
  request$samples <- as_matrix(request$samples)
  if (!is.null(request$connectivity)) {
    request$connectivity <- matrix(as.integer(unlist(request$connectivity)), ncol = 2, byrow = TRUE)
  }
  result <- cluster(request)
  list(
    children = matrix(result$children, ncol = 2), # Also if a lone row has dropped to a vector.
    distances = exact_json(result$distances),
    labels = I(c(integer(), unname(result$labels))),
    n_clusters = result$n_clusters
  )
}

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1, encoding = "UTF-8"))) {
  request <- jsonlite::parse_json(line)
  reply <- tryCatch(
    answer(request),
    refusal = function(why) list(error = conditionMessage(why)),
    unsupported = function(why) list(unsupported = conditionMessage(why))
  )
  text <- jsonlite::toJSON(
    c(list(id = request$id), reply),
    auto_unbox = TRUE, json_verbatim = TRUE, digits = NA, null = "null"
  )
  writeLines(text, useBytes = TRUE)
  flush(stdout())
}
