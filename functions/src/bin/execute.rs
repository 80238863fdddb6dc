fn main() -> Result<(), toolgate_aws::Error> {
    toolgate_aws::serve(toolgate_http::functions::execute(), toolgate_aws::backends::FOR_CALLS)
}
