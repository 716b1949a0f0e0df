# pROC's roc, auc and multiclass.roc. High scores are said to mean positive; by default it guesses.

# jsonlite stops at 15 digits, and a double needs 17.
doubles <- function(values, form = "[%s]") {
  spelt <- ifelse(is.na(values), '"NaN"', ifelse(values > 0, '"Infinity"', '"-Infinity"'))
  digits <- ifelse(is.finite(values), sprintf("%.17g", values), spelt)
  structure(sprintf(form, paste(digits, collapse = ",")), class = "json")
}

numbers <- function(values) vapply(values, as.numeric, 0)

curve <- function(request) {
  truth <- unlist(request$y_true)
  fitted <- pROC::roc(truth == request$pos_label, numbers(request$y_score),
    levels = c(FALSE, TRUE), direction = "<"
  )
  list(
    fpr = doubles(rev(1 - fitted$specificities)),
    tpr = doubles(rev(fitted$sensitivities)),
    thresholds = doubles(rev(fitted$thresholds))
  )
}

area <- function(request) {
  fitted <- pROC::roc(unlist(request$y_true), numbers(request$y_score), direction = "<", quiet = TRUE)
  if (is.null(request$max_fpr)) {
    return(pROC::auc(fitted))
  }
  pROC::auc(fitted, partial.auc = c(1, 1 - request$max_fpr), partial.auc.correct = TRUE)
}

area_of_pairs <- function(request) {
  truth <- unlist(request$y_true)
  scores <- do.call(rbind, lapply(request$y_score, numbers))
  colnames(scores) <- sort(unique(truth), method = "radix") # The columns' order is the protocol's.
  pROC::multiclass.roc(truth, scores)$auc
}

answer <- function(request) {
  options <- setdiff(names(request), c("id", "op", "y_true", "y_score"))
  is_flat <- !any(vapply(c(request$y_true, request$y_score), is.list, TRUE))
  has_only <- function(...) all(options %in% c(...))
  if (request$op == "roc_curve" && isFALSE(request$drop_intermediate) && is_flat &&
    has_only("drop_intermediate", "pos_label")) {
    curve(modifyList(list(pos_label = 1), request))
  } else if (request$op == "roc_auc_score" && is_flat && has_only("max_fpr")) {
    list(value = doubles(as.numeric(area(request)), "%s"))
  } else if (identical(request$multi_class, "ovo") && has_only("multi_class", "average") &&
    identical(request$average, "macro")) {
    list(value = doubles(as.numeric(area_of_pairs(request)), "%s"))
  } else {
    list(unsupported = "pROC has unweighted, unthinned ROC curves and their areas")
  }
}

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1, encoding = "UTF-8"))) {
  request <- jsonlite::parse_json(line)
  reply <- tryCatch(suppressWarnings(answer(request)), error = function(e) {
    list(error = conditionMessage(e))
  })
  reply <- jsonlite::toJSON(c(list(id = request$id), reply), auto_unbox = TRUE, json_verbatim = TRUE)
  writeLines(reply, useBytes = TRUE)
  flush(stdout())
}
