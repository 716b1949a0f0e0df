# R's mclust: EM from given parameters.

suppressMessages(library(mclust))

models <- c(full = "VVV", tied = "EEE", diag = "VVI", spherical = "VII")
models_of_one_feature <- c(full = "V", tied = "E", diag = "V", spherical = "V")

as_matrix <- function(rows) matrix(as.numeric(unlist(rows)), nrow = length(rows), byrow = TRUE)

# A d by d by k array of covariances.
covariances_of <- function(precisions, type, k, d) {
  one <- function(j) switch(type,
    full = as_matrix(precisions[[j]]), tied = as_matrix(precisions),
    diag(unlist(precisions[[j]]), d)
  )
  array(vapply(seq_len(k), function(j) c(solve(one(j))), numeric(d * d)), c(d, d, k))
}

# Each of mclust's models reads its own parts of this.
variance_of <- function(sigma, model, k, d) {
  diagonals <- matrix(apply(sigma, 3, diag), d)
  volumes <- exp(colMeans(log(diagonals)))
  list(
    modelName = model, d = d, G = k, sigmasq = diagonals[1, if (model == "E") 1 else seq_len(k)],
    cholsigma = array(apply(sigma, 3, chol), dim(sigma)), cholSigma = chol(sigma[, , 1]),
    scale = volumes, shape = sweep(diagonals, 2, volumes, "/")
  )
}

fit <- function(request) {
  x <- as_matrix(request$samples)
  type <- request$covariance_type
  n <- nrow(x); d <- ncol(x); k <- request$n_components
  model <- (if (d == 1) models_of_one_feature else models)[[type]]
  start <- list(
    pro = unlist(request$weights_init), mean = t(as_matrix(request$means_init)),
    variance = variance_of(covariances_of(request$precisions_init, type, k, d), model, k, d)
  )
  control <- emControl(tol = request$tol, itmax = request$max_iter)
  result <- em(data = x, modelName = model, parameters = start, control = control)
  if (is.na(result$loglik)) stop(attr(result, "WARNING"))
  # The count is negated if itmax was reached.
  rounds <- abs(attr(result, "info")[["iterations"]])
  # mclust reports the final log-likelihood. `lower_bound` is the one before the last M step.
  earlier <- if (rounds > 1) {
    em(data = x, modelName = model, parameters = start, control = emControl(tol = 0, itmax = rounds - 1))
  } else {
    estep(data = x, modelName = model, parameters = start)
  }
  variance <- result$parameters$variance
  sigma <- if (d == 1) array(variance$sigmasq, c(1, 1, k)) else variance$sigma
  list(
    weights = I(result$parameters$pro),
    means = t(matrix(result$parameters$mean, d)),
    covariances = switch(type,
      full = aperm(sigma, c(3, 1, 2)), tied = matrix(sigma[, , 1], d),
      diag = t(matrix(apply(sigma, 3, diag), d)), spherical = I(sigma[1, 1, ])
    ),
    labels = I(map(result$z) - 1L),
    probabilities = matrix(result$z, n),
    lower_bound = earlier$loglik / n,
    n_iter = rounds,
    converged = attr(result, "returnCode") == 0,
    # mclust defines BIC so that higher is better.
    bic = -bic(model, result$loglik, n, d, k),
    aic = 2 * nMclustParams(model, d, k) - 2 * result$loglik
  )
}

answer <- function(request) {
  parts <- c("weights_init", "means_init", "precisions_init")
  if (request$op != "gaussian_mixture" || !all(parts %in% names(request))) {
    return(list(unsupported = "mclust has only mixtures, and none of the seeded starts"))
  }
  tryCatch(fit(request), error = function(error) list(error = conditionMessage(error)))
}

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1, encoding = "UTF-8"))) {
  request <- jsonlite::parse_json(line)
  reply <- c(list(id = request$id), answer(request))
  # 15 digits are far within every case's tolerance.
  writeLines(jsonlite::toJSON(reply, auto_unbox = TRUE, digits = NA), useBytes = TRUE)
  flush(stdout())
}
