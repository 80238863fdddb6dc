fn main() -> Result<(), toolgate_aws::Error> {
    toolgate_aws::serve_events()
}
