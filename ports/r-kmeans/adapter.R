# R's kmeans, by Lloyd's algorithm from given centres.

as_matrix <- function(rows) {
  values <- as.numeric(unlist(lapply(rows, function(row) vapply(row, as.numeric, 0))))
  matrix(values, nrow = length(rows), byrow = TRUE)
}

# jsonlite stops at 15 digits, and a double needs 17.
digits <- function(values) ifelse(is.finite(values), sprintf("%.17g", values), '"NaN"')
listed <- function(items) paste0("[", paste(items, collapse = ","), "]")
verbatim <- function(text) structure(text, class = "json")

answer <- function(request) {
  if (request$op != "k_means" || request$algorithm != "lloyd") {
    return(list(unsupported = "kmeans has neither Elkan's algorithm nor mini-batches"))
  }
  if (is.character(request$init) || !is.null(request$sample_weight)) {
    return(list(unsupported = "kmeans has a generator of its own, and no weights"))
  }
  fitted <- tryCatch(
    suppressWarnings(kmeans(
      as_matrix(request$samples), as_matrix(request$init),
      iter.max = request$max_iter, nstart = request$n_init, algorithm = "Lloyd"
    )),
    error = identity
  )
  if (inherits(fitted, "error")) {
    return(list(error = conditionMessage(fitted)))
  }
  list(
    labels = I(unname(fitted$cluster) - 1L),
    cluster_centers = verbatim(listed(apply(fitted$centers, 1, function(row) listed(digits(row))))),
    inertia = verbatim(digits(fitted$tot.withinss)),
    n_iter = fitted$iter
  )
}

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1, encoding = "UTF-8"))) {
  request <- jsonlite::parse_json(line)
  reply <- c(list(id = request$id), answer(request))
  writeLines(jsonlite::toJSON(reply, auto_unbox = TRUE, json_verbatim = TRUE), useBytes = TRUE)
  flush(stdout())
}
